//! Blocks with letters, data and joins of their own.

use super::*;

const NUMBERED: &str = "on_deal = function(_, piece)
  for index, block in ipairs(piece.blocks) do
    block.letter, block.data = ('abcd'):sub(index, index), { number = index }
  end
  piece.blocks[4].joins = {}
end";

#[test]
fn they_last_through_the_queue_hold_a_turn_a_reload_and_the_lock() {
    let report = "on_settle = function(game)
      for y = 1, 4 do
        local block = game:block(1, y)
        print(block.letter, block.data.number, block.joins.up, block.joins.down, block.piece)
      end
    end";
    let mut game = game_with(
        &format!("{NUMBERED}, {report}, rules = {{ holds = 2 }}"),
        "IO",
        &[],
    );
    game.keys("hold hold cw");
    game.reload(game.bundle().clone()).unwrap();
    game.keys("slide-left drop");
    let expected = [
        "d  4  nil  nil  3",
        "c  3  true  nil  3",
        "b  2  true  true  3",
        "a  1  nil  true  3",
    ];
    assert_eq!(game.printed(), expected);
    assert_eq!(replayed(&game).checksum(), game.checksum());
}

#[test]
fn a_script_sets_the_queue_the_hold_box_and_the_stack() {
    assert_runs(
        "game.queue = { 'I', { letter = 'O', blocks = 'rgby' } }
         game.held = game.queue[2]
         assert(game.next == 'IO' and game.held == 'O' and game.held_piece.blocks[3].letter == 'b')
         game.held = nil
         assert(game.held_piece == nil and game.can_hold)

         game:set_block(1, 1, { letter = 'a', joins = { right = true }, age = 0, piece = 7 })
         assert(not game:block(1, 1).joins.right, 'there is nothing to be joined to yet')
         game:set_block(2, 1, { letter = 'b', joins = { left = true } })
         assert(game:block(1, 1).joins.right and game:block(1, 1).piece == 7)
         assert(game:pop({ game:block(2, 1), { 9, 9 }, { -5, 900 } }) == 1)
         assert(not game:block(1, 1).joins.right and game:block(2, 1) == nil)",
    );
}

#[test]
fn plain_data_comes_back_as_it_was() {
    assert_runs(
        "local data = { 0.1 + 0.2, 2.0, -math.huge, [9] = {}, ['[9]'] = 'é', deep = { { false } } }
         game:set_block(1, 1, { letter = 'a', data = data })
         local back = game:block(1, 1).data
         assert(back[1] == data[1] and math.type(back[2]) == 'float' and back[3] == -math.huge)
         assert(next(back[9]) == nil and back['[9]'] == 'é' and back.deep[1][1] == false)",
    );
}

#[test]
fn the_checksum_notices_what_is_new() {
    let checksums = [
        "",
        "game:set_piece({ blocks = 'rrgg' })",
        "game.saved.best = 1",
        "game:ask('a', { 'b' })",
        "game:resolve()",
        "game:set_block(1, 1, 'a')",
        "game:set_block(1, 1, { letter = 'a', data = 1 })",
        "game:add_garbage(1)",
        "game:add_garbage(1, { delay = 5 })",
    ]
    .map(|code| on_spawn(code).checksum().to_string());
    assert_eq!(
        std::collections::BTreeSet::from(checksums.clone()).len(),
        checksums.len()
    );
}

#[test]
fn the_bots_hint_sees_a_spare_game() {
    let leftmost = "state = { asked = 0 }, bot = { rate = function(game, lock)
      assert(game.state.asked == 0 and game:cell(table.unpack(lock.cells[1])))
      game.state.asked, game.score = 1, 99
      return -lock.cells[1][1] - lock.cells[4][1]
    end }";
    let mut game = game_with(leftmost, "II", &[]);
    let mut bot = crate::Bot::new(29);
    while game.pieces() == 0 {
        bot.act(&mut game);
        game.steps_on(1);
    }
    assert_eq!(game.stack(), ["I........."; 4]);
    assert_eq!(replayed(&game).checksum(), game.checksum());
}
