//! What the theme draws round the boards, once it knows where they are.

use std::cell::RefCell;

use crate::script::{BoardPlace, Mark};
use crate::term::Rect;
use crate::ui::board::BoardLayout;
use crate::ui::painter::Painter;

/// Its function runs again only when something has moved.
#[derive(Default)]
pub struct Scenery {
    latest: RefCell<Option<(Occasion, Vec<Mark>)>>,
}

#[derive(PartialEq)]
struct Occasion {
    serial: u64,
    area: Rect,
    boards: Vec<BoardPlace>,
}

impl Scenery {
    pub fn draw(&self, painter: &mut Painter, area: Rect, layouts: &[BoardLayout]) {
        let skin = painter.skin;
        if !skin.theme.has_scenery() || skin.has_failed() {
            return;
        }
        let place_of = |layout: &BoardLayout| BoardPlace {
            whole: layout.whole.moved(-area.x, -area.y),
            well: layout.well.inside.moved(-area.x, -area.y),
            unit: layout.well.unit,
        };
        let occasion = Occasion {
            serial: skin.serial,
            area,
            boards: layouts.iter().map(place_of).collect(),
        };
        let mut latest = self.latest.borrow_mut();
        latest.take_if(|(earlier, _)| *earlier != occasion);
        let (_, marks) = latest.get_or_insert_with(|| {
            skin.top_up();
            let size = (area.width, area.height);
            let marks = skin.timed(|theme| theme.scenery(size, &occasion.boards));
            let mut marks = marks.unwrap_or_default();
            // Without colours they would be a thicket of signs.
            let is_picture =
                |mark: &Mark| matches!(mark, Mark::Picture { .. } | Mark::Pixel { .. });
            marks.retain(|mark| skin.can_plot() || !is_picture(mark));
            (occasion, marks)
        });
        painter.within(area, area, |painter| {
            marks.iter().for_each(|mark| painter.mark(mark))
        });
    }
}
