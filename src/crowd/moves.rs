//! Beginning the moves that were chosen, and taking note of who has got on.

use std::cmp::Reverse;

use super::boards::Boards;
use super::claims::Turn;
use super::errand::Headway;
use super::member::{Member, RightOfWay};
use super::units::Units;

/// Begins the moves of some `turns` in the tick `now`. Says whether any unit has set a record.
pub fn begin(boards: &Boards<'_>, units: &mut Units, turns: &mut Vec<Turn>, now: u64) -> bool {
    let index = boards.index;
    let mut has_set_record = false;
    turns.retain(|&turn| {
        has_set_record |= note_turn(boards, &mut units[turn.slot], turn, now) == Headway::Record;
        turn.cell != index.cell(units[turn.slot].pos)
    });
    let mut is_instant = true;
    for &Turn { slot, cell, .. } in turns.iter() {
        let vacated_in = units.vacated_in(index.pos(cell));
        units.lift(slot);
        let member = &mut units[slot];
        let cost = match member.pace {
            0 => 0,
            _ => boards
                .of(member)
                .cost(index.cell(member.pos), cell)
                .unwrap_or(0),
        };
        member.stride = member.stride.next(member.pos, cost, member.pace, now);
        // No move into a cell ends before the last move out of it does, or one unit would be drawn on another.
        member.stride.last_tick = member.stride.last_tick.max(vacated_in);
        is_instant &= member.stride.last_tick == now;
    }
    for turn in turns.iter() {
        units.put_down(turn.slot, index.pos(turn.cell));
    }
    if !is_instant {
        slow_followers(units, turns);
    }
    for turn in turns.iter() {
        units[turn.slot].next_turn = units[turn.slot].ready_in();
    }
    has_set_record
}

/// Lets the moves that begin together obey the same rule. Each line is passed along once, from its slowest unit.
fn slow_followers(units: &mut Units, moves: &mut [Turn]) {
    moves.sort_by_cached_key(|turn| Reverse(units[turn.slot].stride.last_tick));
    for turn in moves {
        let mut stride = units[turn.slot].stride;
        units.note_departure(turn.slot);
        while let Some(follower) = units.slot_at(stride.from)
            && units[follower].stride.last_tick < stride.last_tick
        {
            units[follower].stride.last_tick = stride.last_tick;
            stride = units[follower].stride;
        }
    }
}

fn note_turn(boards: &Boards<'_>, member: &mut Member, turn: Turn, now: u64) -> Headway {
    let (cell, waits_until) = (turn.cell, turn.waits_until);
    let (graph, here) = (boards.of(member), boards.index.cell(member.pos));
    member.right_of_way = member.right_of_way.and_then(|right| match cell == here {
        true => waits_until.and(Some(right)),
        false => (cell != right.behind && right.steps_left > 1).then_some(RightOfWay {
            steps_left: right.steps_left - 1,
            behind: here,
            ..right
        }),
    });
    member.patience.end_turn();
    let headway = member.errand.take_turn(graph, cell);
    if headway == Headway::Record {
        member.patience.clear_stalls();
    } else if headway == Headway::Stall {
        // A stall lasts for one of its own steps, or for the move that it waits for if that is longer.
        let after_step = now + member.step_ticks(graph);
        member
            .patience
            .stall(now, after_step.max(waits_until.unwrap_or(0)));
        member.next_turn = after_step.min(waits_until.unwrap_or(u64::MAX));
    }
    headway
}
