//! Reads a stream a character at a time, in constant memory, and tracks the line and column.

use std::io::{BufRead, ErrorKind};

use super::ReadCause;

/// A line and a column of the input, counted from 1.
#[derive(Clone, Copy)]
pub struct TextPos {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Symbol(char),
    Blank,
    LineEnd,
    End,
}

pub struct Scanner<R> {
    input: R,
    /// Where the last token stood.
    pub token_pos: TextPos,
    next_pos: TextPos,
    after_cr: bool,
    /// Whether the input has ended. Reading a terminal again after that would wait for more.
    ended: bool,
}

impl<R: BufRead> Scanner<R> {
    pub fn new(input: R) -> Scanner<R> {
        Scanner {
            input,
            token_pos: TextPos { line: 1, column: 1 },
            next_pos: TextPos { line: 1, column: 1 },
            after_cr: false,
            ended: false,
        }
    }

    /// Reads one token, and never waits for a byte beyond it.
    #[inline]
    pub fn next(&mut self) -> Result<Token, ReadCause> {
        loop {
            self.token_pos = self.next_pos;
            let symbol = match self.next_byte()? {
                None => return Ok(Token::End),
                Some(byte) if byte.is_ascii() => char::from(byte),
                Some(byte) => self.finish_char(byte)?,
            };
            let after_cr = std::mem::replace(&mut self.after_cr, symbol == '\r');
            match symbol {
                '\n' if after_cr => {}
                // Files joined with `cat` bring a byte order mark each.
                '\u{feff}' => {}
                '\n' | '\r' => {
                    self.next_pos.line += 1;
                    self.next_pos.column = 1;
                    return Ok(Token::LineEnd);
                }
                _ => {
                    self.next_pos.column += 1;
                    return Ok(if symbol.is_whitespace() {
                        Token::Blank
                    } else {
                        Token::Symbol(symbol)
                    });
                }
            }
        }
    }

    /// Offers the buffered bytes to `take`, which says how many it used.
    /// Call it only after a symbol, and use only ASCII symbols, so that each byte is a column.
    pub fn take_symbols(
        &mut self,
        take: impl FnOnce(&[u8]) -> Result<usize, ReadCause>,
    ) -> Result<(), ReadCause> {
        let taken = self.with_buffer(take)??;
        self.input.consume(taken);
        self.next_pos.column += taken;
        Ok(())
    }

    #[inline]
    fn with_buffer<T>(&mut self, look: impl FnOnce(&[u8]) -> T) -> Result<T, ReadCause> {
        while !self.ended {
            match self.input.fill_buf() {
                Ok([]) => self.ended = true,
                Ok(bytes) => return Ok(look(bytes)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(ReadCause::Io(error)),
            }
        }
        Ok(look(&[]))
    }

    #[inline]
    fn next_byte(&mut self) -> Result<Option<u8>, ReadCause> {
        let byte = self.with_buffer(|bytes| bytes.first().copied())?;
        self.input.consume(usize::from(byte.is_some()));
        Ok(byte)
    }

    /// Reads the rest of a character that takes several bytes.
    #[cold]
    fn finish_char(&mut self, first: u8) -> Result<char, ReadCause> {
        let mut bytes = vec![first];
        loop {
            match std::str::from_utf8(&bytes) {
                Ok(text) => return text.chars().next().ok_or(ReadCause::NotUtf8),
                Err(error) if error.error_len().is_some() => return Err(ReadCause::NotUtf8),
                Err(_) => bytes.push(self.next_byte()?.ok_or(ReadCause::NotUtf8)?),
            }
        }
    }
}
