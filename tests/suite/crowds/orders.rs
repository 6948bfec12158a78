//! Boards of their own, placing, and what a crowd tells of its units.

use super::*;

#[test]
fn a_removed_unit_stays_removed() {
    let mut crowd = Crowd::new(Moves::Four);
    let first = crowd.add(at(0, 0)).unwrap();
    crowd.remove(first);
    let second = crowd.add(at(0, 0)).unwrap();
    crowd.send(first, at(2, 0));
    crowd.hold(first, true);
    crowd.remove(first);
    assert!(Searcher::new().advance(&open(3, 1), &mut crowd));
    assert_eq!((crowd.position(first), crowd.status(first)), (None, None));
    assert_eq!(
        (crowd.pace(first), crowd.board(first), crowd.motion(first)),
        (None, None, None)
    );
    assert!(crowd.goals(first).is_empty() && crowd.route(first).next().is_none());
    assert!(!crowd.is_held(first) && !crowd.place(first, at(1, 0)) && !crowd.is_empty());
    assert!(crowd.iter().eq([(second, at(0, 0))]));
}

#[test]
fn only_its_own_side_enters_a_gate() {
    let [ours, theirs] = ["......../####.###", "......../########"].map(world);
    for (a_starts, a_first) in [(0, true), (0, false), (7, true), (7, false)] {
        let mut trips = [
            (at(a_starts, 0), at(7 - a_starts, 0)),
            (at(7 - a_starts, 0), at(a_starts, 0)),
        ];
        trips.rotate_left(usize::from(!a_first));
        let mut crowd = crowd_of(FOUR, &trips);
        crowd.set_board(all_units(&crowd)[usize::from(a_first)], 1);
        let ticks = four_way().arrivals(&[&ours, &theirs], &mut crowd);
        assert!(
            have_all(&crowd, Status::Arrived) && ticks.iter().all(|&ticks| ticks <= 14),
            "{ticks:?}"
        );
    }
}

#[test]
fn units_of_two_boards_cross_in_a_pass_and_gather_together() {
    let pass = |Pos { x, y }| !(15..25).contains(&x) || (8..13).contains(&y);
    let infantry = World::from(Board::from_fn(40, 21, pass));
    let tanks = World::from(Board::from_costs(40, 21, |pos| {
        pass(pos).then_some(1 + pos.y as u32 % 2)
    }));
    let starts = Vec::from_iter(
        (0..80).map(|number| at([0, 36][number % 2] + number / 2 % 4, 5 + number / 8)),
    );
    let mut crowd = crowd_of(
        FOUR,
        &Vec::from_iter(starts.iter().map(|&pos| (pos, at(39 - pos.x, pos.y)))),
    );
    let army = all_units(&crowd);
    army.iter()
        .step_by(2)
        .for_each(|&unit| crowd.set_board(unit, 1));
    let ticks = four_way().arrivals(&[&infantry, &tanks], &mut crowd);
    assert!(
        have_all(&crowd, Status::Arrived) && ticks.iter().all(|&ticks| ticks < 120),
        "{ticks:?}"
    );

    army.iter().for_each(|&unit| crowd.send(unit, at(7, 10)));
    let ticks = four_way().arrivals(&[&infantry, &tanks], &mut crowd);
    assert!(
        have_all(&crowd, Status::Arrived) && ticks.iter().all(|&ticks| ticks < 150),
        "{ticks:?}"
    );
    assert!(
        places(&crowd)
            .iter()
            .all(|pos| pos.manhattan(at(7, 10)) <= 8)
    );
}

#[test]
fn a_unit_without_a_board_is_gone_round_until_it_has_one() {
    let (yard, small) = (world("...../.###./....."), open(2, 2));
    for boards in [&[&yard][..], &[&yard, &small]] {
        let mut crowd = crowd_of(FOUR, &[(at(0, 0), at(4, 0)), (at(2, 0), at(0, 0))]);
        let lost = all_units(&crowd)[1];
        crowd.set_board(lost, 1);
        four_way().arrivals(boards, &mut crowd);
        assert_eq!(
            (places(&crowd), crowd.status(lost)),
            (vec![at(4, 0), at(2, 0)], Some(Status::NoPath))
        );
        four_way().arrivals(&[&yard, &yard], &mut crowd);
        assert!(have_all(&crowd, Status::Arrived));
    }
}

#[test]
fn a_unit_that_is_lifted_out_of_a_wall_goes_on() {
    let mut yard = open(6, 2);
    let mut crowd = crowd_of(FOUR, &[(at(0, 0), at(5, 0)), (at(0, 1), at(0, 1))]);
    let walker = all_units(&crowd)[0];
    assert_eq!(crowd.route(walker).count(), 0);
    four_way().advance(&mut Searcher::new(), &yard, &mut crowd);
    assert!(crowd.route(walker).eq((1..6).map(|x| at(x, 0))));
    yard.board.set(at(1, 0), false);
    four_way().run(&yard, &mut crowd);
    assert!(!crowd.place(walker, at(0, 1)) && crowd.place(walker, at(2, 0)));
    assert_eq!(four_way().run(&yard, &mut crowd), 3);
    assert!(has_arrived(&crowd, walker) && crowd.route(walker).eq([at(5, 0)]));
}

#[test]
fn the_same_cells_in_another_order_change_nothing() {
    let (yard, mut crowd) = (open(30, 3), Crowd::new(FOUR));
    let walker = crowd.add(at(0, 0)).unwrap();
    crowd.send_to_any(walker, &[at(29, 0), at(29, 2)]);
    four_way().advance(&mut Searcher::new(), &yard, &mut crowd);
    crowd.send_to_any(walker, &[at(29, 2), at(29, 0), at(29, 2)]);
    assert_eq!(crowd.route(walker).count(), 29);
    crowd.send(walker, at(9, 0));
    assert_eq!(crowd.route(walker).count(), 0);
}
