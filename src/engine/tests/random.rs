//! The draws that stored games depend on. None of these figures may ever change.

use super::*;

#[test]
fn each_seed_and_stream_has_its_own_bits() {
    assert_eq!(Random::new(0, 0).bits(), 0xe4c1_4788_379c_6516);
    assert_eq!(Random::new(7, 0).bits(), 0x1088_db4f_8c56_f7fd);
    assert_eq!(Random::new(7, 1).bits(), 0x4a09_2175_f20b_0ac2);
    assert_eq!(Random::new(7, 2).bits(), 0x5b85_ca11_2258_0e0a);
    assert_eq!(Random::new(u64::MAX, 2).bits(), 0xb066_518e_7be0_ed70);
}

#[test]
fn whole_numbers_include_both_ends() {
    let mut random = Random::new(7, 0);
    let draws = [(); 12].map(|()| random.between(-2, 3));
    assert_eq!(draws, [3, 2, 3, -1, -1, -1, 3, 1, 2, 0, 3, 0]);
    let mut random = Random::new(7, 0);
    assert_eq!(
        [(); 12].map(|()| random.index(5)),
        [4, 1, 1, 1, 3, 4, 2, 2, 2, 0, 3, 3]
    );
}

#[test]
fn the_narrowest_and_the_widest_range_take_one_draw() {
    let mut random = Random::new(7, 0);
    let mut twin = random.clone();
    assert_eq!(random.between(5, 5), 5);
    twin.bits();
    assert_eq!(
        random.between(i64::MIN, i64::MAX),
        i64::MIN.wrapping_add_unsigned(twin.bits())
    );
}

#[test]
fn fractions_have_all_their_digits() {
    let mut random = Random::new(7, 0);
    assert_eq!(random.fraction(), 0.064_588_267_250_964_78);
    assert_eq!(random.fraction(), 0.641_001_086_748_230_5);
}

#[test]
fn a_bag_is_shuffled_from_its_end() {
    let mut random = Random::new(7, 0);
    let mut bag = *b"IJLOSTZ";
    random.shuffle(&mut bag);
    assert_eq!(&bag, b"ILZOJST");
    random.shuffle(&mut bag);
    assert_eq!(&bag, b"ILTZJOS");
}

#[test]
fn an_engine_s_streams_do_not_disturb_each_other_and_peeking_disturbs_none() {
    let mut engine = Engine::new(modern(), 7);
    for (number, stream) in (0..).zip([Stream::Pieces, Stream::Garbage, Stream::Script]) {
        let mut alone = Random::new(7, number);
        let first = alone.bits();
        assert_eq!(engine.peek_random(stream), first);
        assert_eq!(engine.random(stream).bits(), first);
        assert_eq!(engine.peek_random(stream), alone.bits());
    }
}
