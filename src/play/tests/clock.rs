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
