//! Searching for what units [want](Want), first come first served, as far as the budget allows.
//!
//! Most searches are made at once, by the engine that `path` or `nearest` would use. The others become
//! a [`Job`]. A way is first found on the true board, and only if walls stand on it is a detour looked
//! for, on a copy that has them.

use std::cmp::Reverse;

use super::answers::ends;
use super::errand::{Plan, Want};
use super::gather::Gatherings;
use super::guide::{Guide, STEPS_PER_ADDED_STEP};
use super::job::{Job, field_work};
use super::local::REACH;
use super::member::Member;
use super::orders::Order;
use super::round::Round;
use super::units::Unit;
use crate::answer::Cause;
use crate::board::Board;
use crate::engine::{POINT, Walker};
use crate::geometry::{CellIndex, Pos};
use crate::rules::Cost;

/// All guides together have at most this many steps. One that is cut short is planned again later.
const MOST_STEPS_IN_ALL: usize = 1 << 24;
/// A field sends many units to the same free goal, and all but one must ask again. So it stands in only
/// for searches of which fewer than this make a field.
const LONG_SEARCHES_PER_FIELD: usize = 8;
/// A unit that is within so many steps of its target is served as if it had already waited so many ticks. Its
/// search is mostly short, and a player would see it hang back.
const NEAR_STEPS: usize = 16;
const HEAD_START: u32 = 256;
/// The [work](crate::engine::Meter) of putting a wall on a board and taking it off.
const WALL_WORK: usize = 8 * POINT;

/// Units that ask the same question can share a search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Question {
    want: Want,
    gathering: (Order, usize),
    goal_and_spot: Option<[Option<Pos>; 2]>,
}

impl Question {
    fn of(member: &Member) -> Option<Question> {
        let (want, errand) = (member.asks_for()?, &member.errand);
        Some(Question {
            want,
            gathering: member.gathering(),
            goal_and_spot: (want <= Want::Guide).then_some([errand.goal, errand.spot]),
        })
    }
}

/// The fields are in the order in which they decide who is served first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Request {
    waited: Reverse<u32>,
    question: Question,
    cost_of_guide: u64,
    unit: Unit,
}

#[derive(Clone, Default)]
pub struct Planner {
    pub gatherings: Gatherings,
    job: Job,
    /// What the job has yet to answer, the next last.
    clients: Vec<Request>,
    /// Whether their board has been edited since it began.
    is_stale: bool,
}

impl Planner {
    /// Takes note that a `board` has been edited, and may now have another size.
    pub fn note_edit(&mut self, board: usize, index: CellIndex) {
        if self
            .clients
            .last()
            .map(|client| client.question.gathering.1)
            == Some(board)
        {
            self.is_stale = true;
            self.clients.retain(|_| self.job.fits(index));
        }
    }

    /// Drops any job, and frees its memory.
    pub fn rest(&mut self) {
        (self.job, self.clients) = Default::default();
    }

    /// Serves the units that want something, and says whether there were any. In the `first` round of a tick,
    /// it does a little even with no budget left.
    pub fn serve(&mut self, round: &mut Round<'_>, copies: &mut [Board], is_first: bool) -> bool {
        let asking = round.units.select(|member| member.asks_for().is_some());
        let mut queue = Vec::new();
        for &slot in &asking {
            round.answer_at_once(&mut self.gatherings, slot);
            let member = &round.units[slot];
            if let (Some(question), Plan::Wanted { waited, .. }) =
                (Question::of(member), member.errand.plan())
            {
                let is_near = |target: Pos| target.manhattan(member.pos) <= NEAR_STEPS;
                let head_start =
                    HEAD_START * u32::from(member.errand.target().is_some_and(is_near));
                queue.push(Request {
                    waited: Reverse(waited.saturating_add(head_start)),
                    question,
                    cost_of_guide: member.errand.guide.cost,
                    unit: round.units.handle(slot),
                });
            }
        }
        if !is_first && round.engines.budget.left == Some(0) {
            return false;
        }
        queue.sort_unstable();
        let mut requests = queue.iter().chain(self.clients.last());
        if requests.any(|request| request.question.want == Want::Detour) {
            let walls = round.walls;
            walls.raised_on(copies, |walled| {
                self.serve_queue(round, walled, &queue, is_first)
            });
            round
                .engines
                .budget
                .charge(WALL_WORK * walls.len() * copies.len());
        } else {
            self.serve_queue(round, copies, &queue, is_first);
        }
        !asking.is_empty()
    }

    fn serve_queue(
        &mut self,
        round: &mut Round<'_>,
        walled: &[Board],
        mut queue: &[Request],
        mut is_first: bool,
    ) {
        while is_first || round.engines.budget.left != Some(0) {
            if let Some(&client) = self.clients.last() {
                if self.serve_client(round, walled, client) == Some(Cause::OverBudget) {
                    return;
                }
                self.clients.pop();
                is_first = false;
            } else if !queue.is_empty() {
                queue = &queue[self.search(round, walled, queue, is_first).unwrap_or(1)..];
                is_first &= !self.clients.is_empty();
            } else {
                return;
            }
        }
    }

    /// Searches for the first request of a `queue`, if that still stands, and says how many this serves. It begins
    /// a job if the search has had the whole budget and is not done, or if a field would serve those behind for less.
    fn search(
        &mut self,
        round: &mut Round<'_>,
        walled: &[Board],
        queue: &[Request],
        is_first: bool,
    ) -> Option<usize> {
        let (question, want) = (queue[0].question, queue[0].question.want);
        let slot = round.units.slot_of(queue[0].unit)?;
        let (member, index) = (&round.units[slot], round.boards.index);
        Question::of(member).filter(|&current| current == question)?;
        let (walker, began) = (
            round.walker_for(walled, member, want),
            round.engines.budget.spent,
        );
        let ends = ends(round.units, self.gatherings.of(member), slot, want);
        let mut find = |walker: &Walker<'_>, from: Pos| {
            round.engines.budget.charge(ends.len());
            round.path.begin(from, walker.moves.tiling());
            let cost = round
                .nearest
                .plan(round.engines, walker, &ends, round.path)?;
            let cells = round.path.positions().iter().map(|&pos| index.cell(pos));
            Ok(Guide::new(cells, cost.0))
        };
        // A free goal that is near the one that was taken is found from there, by a short search.
        let guide = &member.errand.guide;
        let spare = walker.max_cost().0.saturating_sub(guide.cost);
        let near = walker.limited_to(Cost(spare.min(guide.cost / STEPS_PER_ADDED_STEP as u64)));
        let end = guide.end(index).filter(|_| want == Want::FreeGoal);
        let mut found = match end.and_then(|end| find(&near, end).ok()) {
            Some(tail) => Ok(guide.clone().extended(&tail)),
            None => find(&walker, member.pos),
        };
        let is_done = !matches!(found, Err(Cause::OverBudget));

        let enough = (field_work(&walker) / (round.engines.budget.spent - began).max(1)) as usize;
        let may_share = want != Want::FreeGoal || enough < LONG_SEARCHES_PER_FIELD;
        let shares = |other: &&Request| other.question == question && may_share;
        let is_shared = queue.get(enough.saturating_add(1)).filter(shares).is_some();
        let count = if is_shared {
            queue.iter().take_while(shares).count()
        } else {
            1
        };
        if is_shared || is_first && !is_done {
            self.job.begin(round.engines, &walker, &ends, is_shared);
            self.clients
                .extend(queue[usize::from(is_done)..count].iter().rev());
            self.is_stale = false;
        }
        if let Ok(guide) = &mut found {
            guide.truncate(round.boards.of(member), round.most_steps());
        }
        if is_done {
            round.answer(&mut self.gatherings, slot, want, found);
        }
        Some(count)
    }

    /// Goes on with the job for one unit, if that still wants something. Gives the cause if no way is found.
    fn serve_client(
        &mut self,
        round: &mut Round<'_>,
        walled: &[Board],
        client: Request,
    ) -> Option<Cause> {
        let (slot, want) = (round.units.slot_of(client.unit)?, client.question.want);
        let member = &round.units[slot];
        let asked = Question::of(member).filter(|_| member.board == client.question.gathering.1)?;
        let (walker, most_steps) = (round.walker_for(walled, member, want), round.most_steps());
        let found = self
            .job
            .find_way(round.engines, &walker, member.pos, most_steps);
        let is_sure = !self.is_stale
            && (want != Want::FreeGoal || self.job.goals == self.gatherings.of(member).free);
        match found {
            Err(cause) if cause == Cause::OverBudget || !is_sure || asked != client.question => {
                return Some(cause);
            }
            // It has asked for something else since. It follows this guide until that is found.
            Ok(guide) if asked != client.question => {
                round.units[slot].errand.guide = guide;
                round.units[slot].errand.answer(Plan::wanted(asked.want));
            }
            found => round.answer(&mut self.gatherings, slot, want, found),
        }
        let errand = &mut round.units[slot].errand;
        if self.is_stale && errand.plan() == Plan::Ready && want != Want::Detour {
            errand.ask(Want::Guide);
        }
        None
    }
}

impl<'a> Round<'a> {
    fn most_steps(&self) -> usize {
        (MOST_STEPS_IN_ALL / self.units.slot_count()).max(2 * REACH)
    }

    fn walker_for<'b>(&self, walled: &'b [Board], member: &Member, want: Want) -> Walker<'b>
    where
        'a: 'b,
    {
        let mut walker = match want {
            Want::Detour => Walker::new(&walled[member.board], self.rules),
            _ => *self.boards.of(member).walker,
        };
        walker.limit.take_if(|_| want <= Want::Guide);
        walker
    }
}
