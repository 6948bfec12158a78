//! A client of what 0.1.5 added. It is never edited to suit a change: if it stops compiling or
//! passing, so has somebody's program.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use gridwalk::{Board, Crowd, Motion, Moves, Pos, Searcher, Status};

const ORIGIN: Pos = Pos::new(0, 0);

const _: fn() = || {
    fn plain<T: Copy + Debug + PartialEq + Send + Sync + UnwindSafe + RefUnwindSafe + 'static>() {}
    plain::<Motion>();
};

#[test]
fn a_unit_takes_its_time() {
    let board = Board::from_costs(3, 1, |pos| Some(1 + pos.x as u32));
    let (mut crowd, mut searcher) = (Crowd::new(Moves::Four), Searcher::new());
    let cart = crowd.add(ORIGIN).unwrap();
    crowd.set_pace(cart, 2);
    crowd.send(cart, Pos::new(2, 0));
    assert!(!searcher.advance(&board, &mut crowd));

    let motion: Motion = crowd.motion(cart).unwrap();
    let Motion {
        from,
        to,
        elapsed,
        duration,
        ..
    } = motion;
    assert_eq!(
        (from, to, elapsed, duration),
        (ORIGIN, Pos::new(1, 0), 1_u32, 4_u32)
    );
    assert_eq!(
        (motion.fraction(), crowd.pace(cart)),
        (0.25_f32, Some(2_u32))
    );
    assert!(crowd.route(cart).eq([Pos::new(1, 0), Pos::new(2, 0)]));
    assert_eq!(
        (2..99).find(|_| searcher.advance(&board, &mut crowd)),
        Some(10)
    );
}

#[test]
fn two_sides_take_their_orders() {
    let ours = Board::from_fn(5, 2, |_| true);
    let theirs = Board::from_fn(5, 2, |pos| pos.x != 2);
    let (mut crowd, mut searcher) = (Crowd::new(Moves::Four), Searcher::new());
    assert!(crowd.is_empty());
    let [friend, foe] = [ORIGIN, Pos::new(0, 1)].map(|pos| crowd.add(pos).unwrap());
    let beds = [Pos::new(4, 0), Pos::new(4, 1)];
    crowd.set_board(foe, 1);
    crowd.send_to_any(friend, &beds);
    crowd.send_to_any(foe, &beds);
    while !searcher.advance_on(&[&ours, &theirs], &mut crowd) {}
    assert_eq!(crowd.status(friend), Some(Status::Arrived));
    assert_eq!(crowd.status(foe), Some(Status::NoPath));

    assert!(crowd.place(foe, Pos::new(3, 1)));
    while !searcher.advance_on(&[&ours, &theirs], &mut crowd) {}
    assert!(crowd.iter().all(|(_, pos)| beds.contains(&pos)));
    let goals: &[Pos] = crowd.goals(foe);
    assert_eq!((goals, crowd.board(foe)), (&beds[..], Some(1_usize)));
    assert_eq!((crowd.len(), crowd.is_held(foe)), (2, false));
}
