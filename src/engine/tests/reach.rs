//! The exact search, and the routes that scripts get from it.

use super::super::explore::{AfterKey, Exploration, KeyAt, Mover};
use super::super::reach::{Route, routes};
use super::*;

fn routes_of(engine: &Engine) -> (Vec<Route>, usize) {
    let (def, piece) = engine.falling().unwrap();
    routes(&engine.rules, &engine.grid(), def, piece.pose)
}

#[test]
fn on_an_empty_board_each_different_resting_place_is_found_once() {
    for (letter, places) in [(b'O', 9), (b'I', 17), (b'S', 17), (b'T', 34)] {
        let (routes, _) = routes_of(&playing(modern(), letter, &[]));
        assert_eq!(routes.len(), places);
    }
}

#[test]
fn routes_come_shortest_first_in_a_fixed_order_and_with_the_poses_tried() {
    let rules = Rules {
        turns: false,
        ..modern()
    };
    let (routes, tried) = routes_of(&playing(rules, b'O', &[]));
    let found: Vec<_> = routes
        .iter()
        .map(|route| (route.pose, &route.keys[..]))
        .collect();
    let expected: [(i32, &[Action]); 9] = [
        (4, &[]),
        (3, &[Left]),
        (5, &[Right]),
        (0, &[SlideLeft]),
        (8, &[SlideRight]),
        (2, &[Left, Left]),
        (6, &[Right, Right]),
        (1, &[SlideLeft, Right]),
        (7, &[SlideRight, Left]),
    ];
    assert_eq!(found, expected.map(|(x, keys)| (pose(x, 0, 0), keys)));
    assert_eq!(tried, 2 * 9, "each column, at the top and on the floor");
}

#[test]
fn turns_come_after_shifts_with_the_half_turn_last() {
    let (routes, _) = routes_of(&playing(modern(), b'T', &[]));
    let keys: Vec<_> = routes[5..8].iter().map(|route| &route.keys[..]).collect();
    assert_eq!(keys, [[Cw], [Ccw], [Flip]]);
}

#[test]
fn the_keys_of_every_route_take_the_engine_s_piece_there_tucks_and_spins_included() {
    let start = playing(modern(), b'T', &["GGGG.....G", "GGG.......", "GGGG.G...."]);
    let (routes, _) = routes_of(&start);
    for route in &routes {
        let mut engine = start.clone();
        for &key in route.keys.iter().chain(&[Down]) {
            engine.press(if key == Down { Drop } else { key });
        }
        assert_eq!(engine.pose(), route.pose);
    }
    for hidden in [pose(4, 1, 2), pose(8, 0, 0)] {
        assert!(
            routes.iter().any(|route| route.pose == hidden),
            "{hidden:?}"
        );
    }
}

#[test]
fn a_piece_that_does_not_fit_has_no_routes() {
    let engine = between_pieces(modern(), &["....G"]);
    let piece = standard_piece("srs", b'T');
    let (routes, tried) = routes(&engine.rules, &engine.grid(), &piece, pose(4, 0, 0));
    assert!(routes.is_empty());
    assert_eq!(tried, 1);
}

/// A piece on a line, which goes right in each ten up to 2. A drop locks it where it is.
struct Line;

impl Mover for Line {
    type Place = i32;
    type Identity = i32;
    type Ending = i32;

    fn keys(&self) -> Vec<Action> {
        vec![Right, Drop]
    }

    fn press(&mut self, &place: &i32, key: Action) -> AfterKey<i32, i32> {
        match key {
            Drop => AfterKey::Locked(place),
            _ if place % 10 < 2 => AfterKey::At(place + 1),
            _ => AfterKey::Nowhere,
        }
    }

    fn leave(&mut self, _: &i32) -> Option<i32> {
        None
    }

    fn identity(&place: &i32) -> i32 {
        place
    }
}

#[test]
fn a_path_has_the_opening_key_and_the_one_that_locks() {
    let mut exploration = Exploration::starting_at(0);
    exploration.open_with(Hold, 11);
    exploration.run(&mut Line);
    assert_eq!(exploration.endings(), [0, 11, 1, 12, 2]);
    let expected = [(0, Hold), (11, Right), (12, Drop)];
    assert_eq!(
        exploration.path(3),
        expected.map(|(place, key)| KeyAt { place, key })
    );
    assert_eq!(exploration.last_place(3), 12);
}
