//! Runs of open cells, found a word at a time.

use crate::bits::ones;
use crate::board::{Board, NEAR_FORBIDDEN};
use crate::geometry::{CellIndex, Direction, Moves, Pos};

/// The map's rows as one string of bits, with its runs numbered in reading order.
/// An empty word comes first, and every row ends in a wall.
#[derive(Clone)]
pub struct Runs {
    index: CellIndex,
    row_words: usize,
    words: Vec<Word>,
    pub count: u32,
}

#[derive(Clone, Copy, Default)]
struct Word {
    open: u64,
    /// Those open cells whose steps depend on walls alone.
    plain: u64,
    /// The first cell of each run.
    starts: u64,
    runs_before: u32,
}

impl Runs {
    pub fn new(board: &Board) -> Runs {
        let index = board.cell_index();
        let row_words = board.width() / 64 + 1;
        let mut words = Vec::with_capacity(1 + row_words * index.height);
        words.push(Word::default());
        let mut carry = 0;
        for y in 0..index.height {
            let mut bytes = board.blocks().row(y);
            for _ in 0..row_words {
                let open = u64::from_le_bytes(std::array::from_fn(|_| bytes.next().unwrap_or(0)));
                words.push(Word {
                    open,
                    plain: open,
                    starts: open & !(open << 1 | carry),
                    runs_before: 0,
                });
                carry = open >> 63;
            }
        }
        for pos in board
            .marked_cells(NEAR_FORBIDDEN)
            .map(|cell| index.pos(cell))
        {
            let word = &mut words[1 + pos.y * row_words + pos.x / 64];
            let bit = word.open & 1 << (pos.x % 64);
            word.plain &= !bit;
            if pos.x > 0 && board.has_thin_wall(pos, Direction::West) {
                word.starts |= bit;
            }
        }
        let mut count = 0;
        for word in &mut words {
            word.runs_before = count;
            count += word.starts.count_ones();
        }
        Runs {
            index,
            row_words,
            words,
            count,
        }
    }

    pub fn get(&self, pos: Pos) -> Option<u32> {
        let bit = self
            .index
            .contains(pos)
            .then(|| (1 + pos.y * self.row_words) * 64 + pos.x)?;
        (self.words[bit / 64].open >> (bit % 64) & 1 == 1).then(|| self.run_at(bit))
    }

    fn run_at(&self, bit: usize) -> u32 {
        let word = &self.words[bit / 64];
        word.runs_before + (word.starts << (63 - bit % 64)).count_ones() - 1
    }

    /// Visits the pairs of runs, in neighbouring rows, that a step between two plain cells joins.
    pub fn each_touching(&self, moves: Moves, mut visit: impl FnMut(u32, u32)) {
        self.each_touching_toward(Direction::North, |_| !0, &mut visit);
        // Any other diagonal only joins cells that two straight steps join as well.
        if moves.passes_between_walls() {
            for upward in [Direction::NorthWest, Direction::NorthEast] {
                let columns = [0, 1].map(|y| columns_with_move(moves, upward, y));
                self.each_touching_toward(upward, |y| columns[y % 2], &mut visit);
            }
        }
    }

    /// Visits the pairs of runs that any other move joins. One of its ends is then a marked cell.
    /// If the other is not, the move leads both ways, or is a link out of the marked one.
    pub fn each_joined_by_passages(
        &self,
        board: &Board,
        moves: Moves,
        mut visit: impl FnMut(u32, u32),
    ) {
        for pos in board.marked_cells(!0).map(|cell| self.index.pos(cell)) {
            if let Some(run) = self.get(pos) {
                let neighbours = board.neighbours(pos, moves);
                neighbours.for_each(|next| visit(run, self.get(next).unwrap_or(run)));
            }
        }
    }

    /// Visits the pairs of runs that a step `upward` joins. Each row takes that step only from
    /// the columns that `columns_in` gives for it.
    fn each_touching_toward(
        &self,
        upward: Direction,
        columns_in: impl Fn(usize) -> u64,
        visit: &mut impl FnMut(u32, u32),
    ) {
        let open = |word: usize| self.words[word].plain;
        let (dx, _) = upward.delta();
        for y in 1..self.index.height {
            for below in (1 + y * self.row_words..).take(self.row_words) {
                let above = below - self.row_words;
                let open_above = match dx {
                    -1 => open(above) << 1 | open(above - 1) >> 63,
                    1 => open(above) >> 1 | open(above + 1) << 63,
                    _ => open(above),
                };
                let touching = open(below) & open_above & columns_in(y);
                // Touching cells that lie side by side belong to the same two runs.
                for x in ones(touching & !(touching << 1)) {
                    visit(
                        self.run_at(below * 64 + x),
                        self.run_at((above * 64 + x).wrapping_add_signed(dx)),
                    );
                }
            }
        }
    }

    pub fn lengths(&self) -> impl Iterator<Item = u32> {
        // The first cells of runs, and their last cells, come in the same order.
        let words = self.words.iter().enumerate();
        let firsts = words
            .clone()
            .flat_map(|(at, word)| ones(word.starts).map(move |x| at * 64 + x));
        let lasts = words.flat_map(|(at, word)| {
            let goes_on = |word: &Word| word.open & !word.starts;
            let next = self.words.get(at + 1).map_or(0, goes_on);
            ones(word.open & !(goes_on(word) >> 1 | next << 63)).map(move |x| at * 64 + x)
        });
        firsts
            .zip(lasts)
            .map(|(first, last)| (last + 1 - first) as u32)
    }
}

/// A bit for each of 64 columns in which a cell of row `y` has a move in this `direction`.
fn columns_with_move(moves: Moves, direction: Direction, y: usize) -> u64 {
    let has_move = |&x: &usize| moves.exits(Pos::new(x, y), !0) & direction.bit() != 0;
    (0..64).filter(has_move).map(|x| 1 << x).sum()
}
