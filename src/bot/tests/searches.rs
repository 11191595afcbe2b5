//! How the fast search of `flood` relates to the engine's exact one, on random stacks.
//!
//! The exact search is that of `steering`, for a player who needs no time. Every rotation system
//! is tried with its own pieces and with odd ones, on boards of several sizes.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::bot::model::Model;
use crate::bot::position::{Position, Target};
use crate::bot::steering::Steering;
use crate::engine::rotation::{SYSTEMS, System};
use crate::engine::tests::modern;
use crate::engine::{Engine, FRAME, Offset, PieceDef, PieceSet, Random, Rules, Spin, reach};

const STACKS_FOR_EACH_PIECE: usize = 6;

/// Each is a list of pictures.
const ODD_SHAPES: [&[&[&str]]; 6] = [
    &[&["#"]],
    &[&["#.", "##"]],
    &[&["#.#", "###"]],
    &[&["#..", "..#"]],
    &[&["#####"]],
    &[&["##"], &["#", "#", "#"], &["#.", "##"]],
];

fn system(name: &str) -> &'static System {
    SYSTEMS.iter().find(|system| system.name == name).unwrap()
}

fn lines_of(picture: &[&str]) -> Vec<String> {
    picture.iter().map(|&row| row.into()).collect()
}

fn pictured(system: &System, pictures: &[&[&str]]) -> PieceDef {
    let pictures: Vec<_> = pictures.iter().map(|picture| lines_of(picture)).collect();
    system.pictured_piece(b'X', &pictures)
}

/// Rules with only this piece, which stays where it spawns.
fn rules_for(piece: &PieceDef) -> Rules {
    Rules {
        pieces: Arc::new(PieceSet(vec![piece.clone()])),
        spawn_drop: false,
        ..modern()
    }
}

/// `None` if there is no room for the piece.
fn spawned_on(rules: Rules, stack: &[String]) -> Option<Engine> {
    let letter = rules.pieces.iter().next()?.letter;
    let mut engine = Engine::new(rules, 0);
    engine.board.fill(stack, 0);
    engine.spawn(letter).then_some(engine)
}

/// Full of holes and overhangs, looser towards its top, and sometimes on a solid floor.
fn random_stack(rules: &Rules, random: &mut Random) -> Vec<String> {
    let rows = 2 + random.index(rules.height - 2);
    let mut stack = Vec::new();
    for depth in 0..rows {
        let density = 0.15 + 0.45 * depth as f64 / rows as f64;
        let cell = |_| {
            if random.fraction() < density {
                'G'
            } else {
                '.'
            }
        };
        stack.push((0..rules.width).map(cell).collect());
    }
    if random.index(4) == 0 {
        stack.push("#".repeat(rules.width));
    }
    stack
}

fn random_case(piece: &PieceDef, random: &mut Random) -> Option<Engine> {
    let rules = Rules {
        width: 6 + random.index(7),
        height: 8 + random.index(5),
        buffer: random.index(3),
        turns: random.index(10) > 0,
        half_turns: random.index(2) > 0,
        ..rules_for(piece)
    };
    let stack = random_stack(&rules, random);
    spawned_on(rules, &stack)
}

fn random_cases(pieces: &[PieceDef], stacks_for_each: usize) -> Vec<Engine> {
    let mut random = Random::new(1, 1);
    let mut cases = Vec::new();
    for piece in pieces {
        let tries = (0..100 * stacks_for_each).filter_map(|_| random_case(piece, &mut random));
        cases.extend(tries.take(stacks_for_each));
    }
    assert_eq!(cases.len(), pieces.len() * stacks_for_each);
    cases
}

fn cases_of(system: &System) -> Vec<Engine> {
    let mut pieces = Vec::from_iter(system.standard_pieces().iter().cloned());
    pieces.extend(ODD_SHAPES.map(|pictures| pictured(system, pictures)));
    random_cases(&pieces, STACKS_FOR_EACH_PIECE)
}

fn fast_at(engine: &Engine, pace: i64) -> Vec<Target> {
    Position::of(engine).targets(&Model::new(engine, Arc::default(), pace))
}

fn exact_at(engine: &Engine, pace: i64) -> Vec<Target> {
    Steering::explore(engine, 0, pace).targets().to_vec()
}

fn cells_of(targets: &[Target]) -> BTreeSet<Vec<Offset>> {
    targets.iter().map(|target| target.cells.clone()).collect()
}

fn fast(engine: &Engine) -> BTreeSet<Vec<Offset>> {
    cells_of(&fast_at(engine, 0))
}

fn exact(engine: &Engine) -> BTreeSet<Vec<Offset>> {
    cells_of(&exact_at(engine, 0))
}

/// The same, but that the piece kicks by its table alone.
fn with_tables_only(engine: &Engine) -> Engine {
    let (def, _) = engine.falling().unwrap();
    let mut piece = def.clone();
    piece.replace_kicks(&def.kicks);
    let mut engine = engine.clone();
    engine.rules.pieces = Arc::new(PieceSet(vec![piece]));
    engine
}

fn described(engine: &Engine) -> String {
    let (def, piece) = engine.falling().unwrap();
    let rows = (0..engine.board.rows()).rev();
    let board = Vec::from_iter(rows.map(|y| engine.board.row_text(y))).join("\n");
    let cells = Vec::from_iter(def.cells(piece.pose));
    format!("a piece at {cells:?} on\n{board}")
}

#[test]
fn the_fast_search_finds_once_each_place_that_kick_tables_reach_and_no_other() {
    for system in SYSTEMS {
        for case in cases_of(system) {
            let expected = exact(&with_tables_only(&case));
            assert_eq!(
                fast(&case),
                expected,
                "{}: {}",
                system.name,
                described(&case)
            );
            assert_eq!(fast_at(&case, 0).len(), expected.len());
        }
    }
}

/// Checks that the first search finds no more than the second, and somewhere less.
fn assert_finds_less(
    cases: &[Engine],
    narrower: impl Fn(&Engine) -> BTreeSet<Vec<Offset>>,
    wider: impl Fn(&Engine) -> BTreeSet<Vec<Offset>>,
) {
    let mut left_out = 0;
    for case in cases {
        let fewer = narrower(case);
        let more = wider(case);
        assert!(fewer.is_subset(&more), "{}", described(case));
        left_out += more.len() - fewer.len();
    }
    assert!(left_out > 0);
}

#[test]
fn the_fast_search_leaves_out_what_needs_a_push_back() {
    assert_finds_less(&cases_of(system("push-back")), fast, exact);
}

#[test]
fn the_fast_search_allows_the_kicks_that_the_middle_column_forbids() {
    let pieces = system("ars").standard_pieces();
    let j_l_and_t = b"JLT".map(|letter| pieces.get(letter).unwrap().clone());
    assert_finds_less(&random_cases(&j_l_and_t, 20), exact, fast);
}

#[test]
fn above_a_low_stack_the_fast_search_takes_every_orientation_to_be_within_reach() {
    // The way to the upright bar leads through an orientation that is wider than the board.
    let piece = pictured(
        system("plain"),
        &[&["#"], &["#####"], &["#", "#"], &["#####"]],
    );
    let rules = Rules {
        width: 4,
        half_turns: false,
        ..rules_for(&piece)
    };
    assert_finds_less(&[spawned_on(rules, &[]).unwrap()], exact, fast);
}

#[test]
fn routes_leave_out_what_needs_a_soft_drop_to_stop_part_way() {
    let by_routes = |engine: &Engine| {
        let (def, piece) = engine.falling().unwrap();
        let (routes, _) = reach::routes(&engine.rules, &engine.grid(), def, piece.pose);
        routes
            .iter()
            .map(|route| def.cells(route.pose).collect())
            .collect()
    };
    assert_finds_less(&cases_of(system("srs")), by_routes, exact);

    let dot = rules_for(&pictured(system("plain"), &[&["#"]]));
    let with_a_niche = lines_of(&["G", ".", "G", "G"]);
    let engine = spawned_on(dot, &with_a_niche).unwrap();
    let mut missed = exact(&engine);
    missed.retain(|cells| !by_routes(&engine).contains(cells));
    assert_eq!(Vec::from_iter(missed), [[(0, 2)]]);
}

#[test]
fn the_fast_search_gives_a_t_the_best_spin_that_it_can_have() {
    let t_of = |name| system(name).standard_pieces().get(b'T').unwrap().clone();
    let mut spins_seen = Vec::new();
    for case in random_cases(&["srs", "dx", "plain", "right-handed"].map(t_of), 20) {
        let real = exact_at(&case, 0);
        for target in fast_at(&case, 0) {
            let there = real.iter().filter(|other| other.cells == target.cells);
            let best = there.map(|other| other.spin).max_by_key(|&spin| spin as u8);
            assert_eq!(Some(target.spin), best, "{target:?}: {}", described(&case));
            spins_seen.push(target.spin);
        }
    }
    assert!(spins_seen.contains(&Spin::Mini) && spins_seen.contains(&Spin::Full));
}

#[test]
fn neither_search_gets_a_piece_over_a_wall_that_it_has_no_time_to_reach() {
    let o = system("srs").standard_pieces().get(b'O').unwrap().clone();
    let rules = Rules {
        gravity: FRAME,
        ..rules_for(&o)
    };
    let engine = spawned_on(rules, &lines_of(&["..G"; 18])).unwrap();
    let behind_the_wall = vec![(0, 0), (0, 1), (1, 0), (1, 1)];
    assert!(fast(&engine).contains(&behind_the_wall));
    assert!(exact(&engine).contains(&behind_the_wall));

    // The piece falls ten rows before each key.
    let pace = 10 * FRAME;
    let mut late = engine.clone();
    for _ in 0..10 {
        late.step();
    }
    assert!(!cells_of(&fast_at(&engine, pace)).contains(&behind_the_wall));
    assert!(!cells_of(&exact_at(&late, pace)).contains(&behind_the_wall));
}
