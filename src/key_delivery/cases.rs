//! The judge problem's input, one case at a time.

use std::io::BufRead;

use super::scanner::{Scanner, TextPos, Token};
use super::{ReadCause, ReadError, marker_index};
use crate::board::within_limits;
use crate::grid::{Cell, Grid, ParseCause};

/// Reads cases to the end of the input. Each is a header `n m`, then `n` rows of `m` [`Cell`]s.
///
/// A row is one or more consecutive words of a line that add up to `m` cells, so
/// blanks between cells are fine, and so is a whole case on one line. Line ends
/// of any kind, empty lines and a byte order mark are ignored.
///
/// A case is yielded as soon as its last row ends. Memory grows with the cells
/// actually read for one case, whatever its header claims.
///
/// ```
/// use gridwalk::key_delivery::cases;
///
/// let mut cases = cases("1 3\nSXE\n2 2 S. X".as_bytes());
/// assert_eq!(cases.next().unwrap()?.to_string(), "SXE");
/// assert_eq!(
///     cases.next().unwrap().unwrap_err().to_string(),
///     "case 2, line 3, column 9: the row is too short: it has 1 of 2 cells",
/// );
/// # Ok::<(), gridwalk::key_delivery::ReadError>(())
/// ```
///
/// # Errors
///
/// The first fault is the last item. A repeated marker is one. A missing marker
/// is not: [`Stops::locate`](super::Stops::locate) reports that.
pub fn cases(input: impl BufRead) -> impl Iterator<Item = Result<Grid, ReadError>> {
    let mut scanner = Some(Scanner::new(input));
    (1..).map_while(move |case| {
        let reading = scanner.as_mut()?;
        let result = read_case(reading, case).transpose()?;
        let TextPos { line, column } = reading.token_pos;
        if result.is_err() {
            scanner = None;
        }
        Some(result.map_err(|cause| ReadError {
            case,
            line,
            column,
            cause,
        }))
    })
}

fn read_case(scanner: &mut Scanner<impl BufRead>, case: usize) -> Result<Option<Grid>, ReadCause> {
    let height = match next_word(scanner)? {
        Token::End => return Ok(None),
        Token::Symbol(symbol) if case > 1 && Cell::from_symbol(symbol).is_some() => {
            return Err(ReadCause::RowForHeader);
        }
        first => read_side(scanner, first, 0)?,
    };
    let first = next_word(scanner)?;
    let width = read_side(scanner, first, height)?;

    let mut map = PartialGrid {
        width,
        height,
        cells: Vec::new(),
        markers: [None; 3],
    };
    for _ in 0..height {
        map.read_row(scanner)?;
    }
    Ok(Some(map.finish()?))
}

/// Skips to the first symbol of the next word, or to the end.
fn next_word(scanner: &mut Scanner<impl BufRead>) -> Result<Token, ReadCause> {
    loop {
        if let token @ (Token::Symbol(_) | Token::End) = scanner.next()? {
            return Ok(token);
        }
    }
}

/// Reads a height or a width that starts with the token `first`. It stops as soon as the map
/// would be too large, so an endless number is an error too.
fn read_side(
    scanner: &mut Scanner<impl BufRead>,
    first: Token,
    other_side: usize,
) -> Result<usize, ReadCause> {
    let bad_header = |found| ParseCause::unexpected("a header of two positive numbers", found);
    if first == Token::End {
        return Err(bad_header("one; the input ends early".to_owned()).into());
    }
    let mut token = first;
    let mut side = 0;
    let start = scanner.token_pos;
    while let Token::Symbol(symbol) = token {
        let digit = symbol
            .to_digit(10)
            .ok_or_else(|| bad_header(format!("{symbol:?}")))?;
        side = side * 10 + digit as usize;
        if !within_limits(side, other_side) {
            scanner.token_pos = start;
            return Err(ParseCause::TooLarge.into());
        }
        token = scanner.next()?;
    }
    if side == 0 {
        scanner.token_pos = start;
        return Err(bad_header("0".to_owned()).into());
    }
    Ok(side)
}

/// A case's map, as far as it has been read.
struct PartialGrid {
    width: usize,
    height: usize,
    cells: Vec<Cell>,
    /// Where each of the three markers was found.
    markers: [Option<TextPos>; 3],
}

impl PartialGrid {
    fn read_row(&mut self, scanner: &mut Scanner<impl BufRead>) -> Result<(), ReadCause> {
        let expected = self.width;
        let row_start = self.cells.len();
        loop {
            let found = self.cells.len() - row_start;
            match scanner.next()? {
                Token::Symbol(symbol) => {
                    let cell = Cell::from_symbol(symbol).ok_or_else(|| match symbol {
                        '0'..='9' if found == 0 => ParseCause::unexpected(
                            "a row",
                            "a number; rows may be missing, or a header is not just `n m`",
                        ),
                        _ => ParseCause::UnknownCharacter(symbol),
                    })?;
                    if found == expected {
                        return Err(ParseCause::LongRow { expected }.into());
                    }
                    self.push(cell, scanner.token_pos)?;
                    let room = expected - found - 1;
                    scanner
                        .take_symbols(|bytes| self.push_plain(&bytes[..room.min(bytes.len())]))?;
                }
                _ if found == expected => return Ok(()),
                Token::LineEnd | Token::End if found > 0 => {
                    return Err(ParseCause::ShortRow { expected, found }.into());
                }
                Token::End => {
                    let found = row_start / self.width;
                    return Err(ParseCause::MissingRows {
                        expected: self.height,
                        found,
                    }
                    .into());
                }
                Token::Blank | Token::LineEnd => {}
            }
        }
    }

    fn push(&mut self, cell: Cell, pos: TextPos) -> Result<(), ReadCause> {
        let first = marker_index(cell).and_then(|index| self.markers[index].replace(pos));
        if let Some(TextPos { line, column }) = first {
            return Err(ReadCause::RepeatedMarker {
                marker: cell,
                line,
                column,
            });
        }
        self.reserve(1)?;
        self.cells.push(cell);
        Ok(())
    }

    /// Takes the floor and walls that `bytes` begins with, and says how many.
    /// This is several times as fast as a token at a time, and nearly all input goes this way.
    fn push_plain(&mut self, bytes: &[u8]) -> Result<usize, ReadCause> {
        let is_plain = |byte: &u8| matches!(byte, b'.' | b'*' | b'#');
        // With no early exit, the test of a chunk looks at all of its bytes at once.
        let is_all_plain =
            |chunk: &&[u8; 32]| chunk.iter().fold(true, |all, byte| all & is_plain(byte));
        let in_chunks = 32 * bytes.as_chunks().0.iter().take_while(is_all_plain).count();
        let count = in_chunks
            + bytes[in_chunks..]
                .iter()
                .take_while(|byte| is_plain(byte))
                .count();
        self.reserve(count)?;
        self.cells
            .extend(bytes[..count].iter().map(|byte| match byte {
                b'.' => Cell::Floor,
                _ => Cell::Wall,
            }));
        Ok(count)
    }

    /// Grows by doubling, but never past the size in the header.
    fn reserve(&mut self, more: usize) -> Result<(), ParseCause> {
        let len = self.cells.len();
        if len + more <= self.cells.capacity() {
            return Ok(());
        }
        let more = more
            .max(len)
            .max(1 << 12)
            .min(self.width * self.height - len);
        self.cells
            .try_reserve_exact(more)
            .map_err(|_| ParseCause::OutOfMemory)
    }

    fn finish(self) -> Result<Grid, ParseCause> {
        let search_bytes = self.cells.len() / 2;
        let grid = Grid::from_tiles(self.width, self.cells)?;
        // A search cannot report a failed allocation, so try for its memory here, where a
        // failure is an error and not an abort.
        let mut trial = Vec::<u8>::new();
        trial
            .try_reserve_exact(search_bytes)
            .map_err(|_| ParseCause::OutOfMemory)?;
        std::hint::black_box(trial);
        Ok(grid)
    }
}
