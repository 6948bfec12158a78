//! Textbook PIBT for four-way moves, with a breadth-first table of distances for each unit and the
//! corridor rule of LaCAM*. A table is filled only as far as it is read.

use std::collections::VecDeque;

use gridwalk::{Board, Moves, Pos};

use crate::passages::open_cells;
use crate::support::rng::Rng;

const NOBODY: usize = usize::MAX;

struct Table {
    /// By cell, one more than its distance, or 0 if that is not known yet.
    steps: Vec<u16>,
    queue: VecDeque<u32>,
}

pub struct Pibt {
    /// Cells are the open ones, in reading order. Each has a count of neighbours, and then those.
    neighbours: Vec<(usize, [u32; 4])>,
    tables: Vec<Table>,
    goals: Vec<usize>,
    now: Vec<usize>,
    next: Vec<usize>,
    /// By cell, who is on it, and who will be.
    standing: Vec<usize>,
    coming: Vec<usize>,
    rng: Rng,
}

impl Pibt {
    /// Runs for at most so many ticks, and gives where each unit then stands, and the sum of the ticks in
    /// which each last moved.
    pub fn run(board: &Board, trips: &[(Pos, Pos)], most_ticks: usize) -> (Vec<Pos>, usize) {
        let width = board.width();
        let open = Vec::from_iter(open_cells(board));
        let mut numbers = vec![0; width * board.height()];
        (0..)
            .zip(&open)
            .for_each(|(cell, pos)| numbers[pos.y * width + pos.x] = cell);
        let number = |pos: Pos| numbers[pos.y * width + pos.x];
        let around = |&pos: &Pos| {
            let mut around = (0, [0; 4]);
            for next in board.neighbours(pos, Moves::Four) {
                around.1[around.0] = number(next);
                around.0 += 1;
            }
            around
        };
        let table = |&(_, goal): &(Pos, Pos)| {
            let mut steps = vec![0; open.len()];
            steps[number(goal) as usize] = 1;
            Table {
                steps,
                queue: VecDeque::from([number(goal)]),
            }
        };
        let mut pibt = Pibt {
            neighbours: open.iter().map(around).collect(),
            tables: trips.iter().map(table).collect(),
            goals: trips.iter().map(|trip| number(trip.1) as usize).collect(),
            now: trips.iter().map(|trip| number(trip.0) as usize).collect(),
            next: vec![NOBODY; trips.len()],
            standing: vec![NOBODY; open.len()],
            coming: vec![NOBODY; open.len()],
            rng: Rng(33),
        };
        (0..trips.len()).for_each(|unit| pibt.standing[pibt.now[unit]] = unit);
        let mut order = Vec::from_iter(0..trips.len());
        let mut at_goal = vec![0; trips.len()];
        let mut last_moves = vec![0; trips.len()];
        for tick in 1..=most_ticks {
            order.sort_by_key(|&unit| at_goal[unit]);
            for &unit in &order {
                if pibt.next[unit] == NOBODY && pibt.now[unit] != pibt.goals[unit] {
                    pibt.choose(unit);
                }
            }
            let choosers =
                Vec::from_iter((0..trips.len()).filter(|&unit| pibt.next[unit] != NOBODY));
            choosers
                .iter()
                .for_each(|&unit| pibt.standing[pibt.now[unit]] = NOBODY);
            for unit in choosers {
                let next = std::mem::replace(&mut pibt.next[unit], NOBODY);
                assert_eq!(pibt.standing[next], NOBODY);
                (pibt.standing[next], pibt.coming[next]) = (unit, NOBODY);
                if std::mem::replace(&mut pibt.now[unit], next) != next {
                    last_moves[unit] = tick;
                }
            }
            (0..trips.len())
                .filter(|&unit| pibt.now[unit] == pibt.goals[unit])
                .for_each(|unit| at_goal[unit] = tick);
            if pibt.now == pibt.goals {
                break;
            }
        }
        let places = pibt.now.iter().map(|&cell| open[cell]);
        (places.collect(), last_moves.iter().sum())
    }

    fn around(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (count, cells) = self.neighbours[cell];
        cells.into_iter().take(count).map(|cell| cell as usize)
    }

    fn distance(&mut self, unit: usize, cell: usize) -> u16 {
        let Table { steps, queue } = &mut self.tables[unit];
        while steps[cell] == 0 {
            let at = queue.pop_front().unwrap() as usize;
            let (count, cells) = &self.neighbours[at];
            for &next in &cells[..*count] {
                if steps[next as usize] == 0 {
                    steps[next as usize] = steps[at] + 1;
                    queue.push_back(next);
                }
            }
        }
        steps[cell] - 1
    }

    fn is_nearer(&mut self, unit: usize, a: usize, b: usize) -> bool {
        self.distance(unit, a) < self.distance(unit, b)
    }

    fn choose(&mut self, unit: usize) -> bool {
        let here = self.now[unit];
        let mut choices = [(0, 0, 0); 5];
        let choices = &mut choices[..1 + self.neighbours[here].0];
        for (choice, cell) in choices.iter_mut().zip(self.around(here).chain([here])) {
            *choice = (self.distance(unit, cell), self.rng.below(1 << 16), cell);
        }
        choices.sort_unstable();
        let partner = self.partner(unit, choices[0].2);
        if partner.is_some() {
            choices.reverse();
        }
        for (rank, &mut (_, _, cell)) in choices.iter_mut().enumerate() {
            let other = self.standing[cell];
            if self.coming[cell] != NOBODY
                || other != NOBODY && other != unit && self.next[other] == here
            {
                continue;
            }
            (self.coming[cell], self.next[unit]) = (unit, cell);
            if other != NOBODY && self.next[other] == NOBODY && !self.choose(other) {
                continue;
            }
            let drawn = partner.filter(|&other| {
                rank == 0 && self.next[other] == NOBODY && self.coming[here] == NOBODY
            });
            if let Some(other) = drawn {
                (self.coming[here], self.next[other]) = (other, here);
            }
            return true;
        }
        (self.coming[here], self.next[unit]) = (unit, here);
        false
    }

    /// The unit that this one must back away from, in place of going to its `best` cell.
    fn partner(&mut self, unit: usize, best: usize) -> Option<usize> {
        let here = self.now[unit];
        if best == here || self.exits(here, best).0 >= 2 {
            return None;
        }
        let ahead = self.standing[best];
        if ahead != NOBODY && self.next[ahead] == NOBODY && self.would_trap(unit, ahead, here, best)
        {
            return self.has_fork(best, here).then_some(ahead);
        }
        let behind = self
            .around(here)
            .filter(|&cell| cell != best)
            .find(|&cell| {
                self.standing[cell] != NOBODY
                    && self.would_trap(self.standing[cell], unit, here, best)
            });
        behind
            .filter(|_| self.has_fork(best, here))
            .map(|cell| self.standing[cell])
    }

    /// How many ways lead on from a cell, and one of them. A niche that a unit is at home in is none.
    fn exits(&self, from: usize, cell: usize) -> (usize, usize) {
        let is_home = |cell: usize| {
            self.neighbours[cell].0 == 1 && self.goals.get(self.standing[cell]) == Some(&cell)
        };
        let onward = self
            .around(cell)
            .filter(|&next| next != from && !is_home(next));
        onward.fold((0, cell), |(count, _), next| (count + 1, next))
    }

    fn would_trap(
        &mut self,
        pusher: usize,
        pushed: usize,
        mut back: usize,
        mut front: usize,
    ) -> bool {
        while self.is_nearer(pusher, front, back) {
            match self.exits(back, front) {
                (0, _) => break,
                (1, next) => (back, front) = (front, next),
                _ => return false,
            }
        }
        self.is_nearer(pushed, back, front)
            && (back == self.goals[pusher] || self.is_nearer(pusher, front, back))
    }

    fn has_fork(&self, first: usize, second: usize) -> bool {
        let (mut back, mut front) = (first, second);
        loop {
            match self.exits(back, front) {
                (1, next) if next != first => (back, front) = (front, next),
                (count, _) => return count >= 2,
            }
        }
    }
}
