//! The metronome, on a pretend clock.

use std::time::{Duration, Instant};

use super::*;

#[test]
fn there_are_sixty_frames_to_a_second_however_often_they_are_asked_for() {
    for milliseconds in [1, 10, 50, 125] {
        let mut now = Instant::now();
        let mut metronome = Metronome::start(now);
        let mut frames = 0;
        for _ in 0..1000 / milliseconds {
            now += Duration::from_millis(milliseconds);
            frames += metronome.due(now);
        }
        assert_eq!(frames, 60, "every {milliseconds} ms");
    }
}

#[test]
fn a_curfew_stops_a_script_whose_calls_are_each_short() {
    let mode = "return { name = 'x', on_frame = function() for _ = 1, 20000 do end end }";
    let mut game = scripted_plan(mode).unwrap().start().unwrap();
    crate::script::set_curfew(crate::script::processor_time());
    game.run_to(100_000);
    crate::script::set_curfew(std::time::Duration::MAX);
    assert_eq!(game.fault().unwrap().kind(), crate::ErrorKind::Slow);
}
