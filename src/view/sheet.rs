//! The shape sheet: every shape in every orientation, each where it lies within its box.

use std::rc::Rc;

use super::scene::Align;
use super::sprite::Block;
use super::typeset::Type;
use super::{Frame, Rect, Scene, Size, Tone, theme};
use crate::engine::{Orientation, Shape};

/// Below this a window turns pages instead of shrinking cells further.
const SMALLEST_SIDE: i32 = 4;

/// What to show of each shape.
#[derive(Clone, Copy, PartialEq)]
pub enum Views {
    AsItAppears,
    AllTurns,
}

/// The sheet from shape number `first` on, and how many shapes it had room for.
pub fn sheet_page(size: Size, frame: &Frame, shapes: &[Rc<Shape>], first: usize) -> (Scene, usize) {
    let (mut scene, room) = frame.draw(size);
    let shown = draw_shapes(
        &mut scene,
        room,
        shapes.get(first..).unwrap_or_default(),
        Views::AllTurns,
        Type::body(size),
    );
    (scene, shown)
}

/// As tall a picture as all the shapes need, within reason.
pub fn whole_sheet(title: &str, shapes: &[Rc<Shape>]) -> Scene {
    const WIDTH: i32 = 1200;
    const TALLEST: i32 = 16_000;
    let body = Type::body(Size::DEFAULT);
    let height_at = |side| {
        layout(Rect::new(0, 0, WIDTH - 2 * body.size, i32::MAX / 2), shapes, Views::AllTurns, side, body).1
    };
    let side = (1..=20).rfind(|side| height_at(*side) <= if *side > 8 { 1200 } else { TALLEST }).unwrap_or(1);
    let size = Size { width: WIDTH, height: height_at(side).min(TALLEST) + body.size * 4 };
    let mut scene = Scene::new(size);
    let mut room = Rect::from(size).inset(body.size);
    scene.text(
        room.take_top(body.size * 2),
        Align::Left,
        title,
        body.scaled(130).bold(),
        Tone::Plain.color(),
    );
    draw_at(&mut scene, room, shapes, Views::AllTurns, side, body);
    scene
}

/// As large as they can all be. Returns how many there was room for.
pub fn draw_shapes(scene: &mut Scene, room: Rect, shapes: &[Rc<Shape>], views: Views, body: Type) -> usize {
    let largest = if views == Views::AllTurns { body.size * 2 } else { body.size * 4 / 3 };
    let sides: Vec<i32> = (SMALLEST_SIDE..=largest).collect();
    let fitting =
        sides.partition_point(|side| layout(room, shapes, views, *side, body).0.len() == shapes.len());
    let side = sides[fitting.saturating_sub(1)];
    // Even a shape that is too large for the page on its own gets shown.
    let side = (1..=side).rfind(|side| !layout(room, shapes, views, *side, body).0.is_empty()).unwrap_or(1);
    draw_at(scene, room, shapes, views, side, body).max(1)
}

fn shown(shape: &Shape, views: Views) -> &[Orientation] {
    if views == Views::AllTurns { &shape.orientations } else { &shape.orientations[..1] }
}

/// In cells: the smallest box that holds every view, and for all turns the origin too.
fn extent(shape: &Shape, views: Views) -> Rect {
    let first = &shape.orientations[0];
    let start = if views == Views::AllTurns {
        (0, 0, 0, 0)
    } else {
        (first.left, first.top, first.right, first.bottom)
    };
    let (left, top, right, bottom) =
        shown(shape, views).iter().fold(start, |(left, top, right, bottom), cells| {
            (left.min(cells.left), top.min(cells.top), right.max(cells.right), bottom.max(cells.bottom))
        });
    Rect::new(left, top, right - left + 1, bottom - top + 1)
}

fn label_height(views: Views, body: Type) -> i32 {
    if views == Views::AllTurns { body.line_height() } else { 0 }
}

/// The places of the shapes that fit in `room`, flowing in rows, and the height that they take.
fn layout(room: Rect, shapes: &[Rc<Shape>], views: Views, side: i32, body: Type) -> (Vec<Rect>, i32) {
    let gap = side.max(body.size / 2);
    let inner_gap = side / 2 + 2;
    let mut places = Vec::new();
    let mut x = room.x;
    let mut y = room.y;
    let mut bottom = room.y;
    for shape in shapes {
        let cells = extent(shape, views);
        let count = shown(shape, views).len() as i32;
        let (step_x, step_y) = (cells.width * side + inner_gap, cells.height * side + inner_gap);
        let across = ((room.width + inner_gap) / step_x).clamp(1, count);
        let (width, height) = (
            across * step_x - inner_gap,
            (count + across - 1) / across * step_y - inner_gap + label_height(views, body),
        );
        if x + width > room.right() && x > room.x {
            x = room.x;
            y = bottom + gap * 2 / 3;
        }
        if y + height > room.bottom() || width > room.width {
            break;
        }
        places.push(Rect::new(x, y, width, height));
        x += width + gap * if views == Views::AllTurns { 2 } else { 1 };
        bottom = bottom.max(y + height);
    }
    (places, bottom - room.y)
}

fn draw_at(
    scene: &mut Scene,
    room: Rect,
    shapes: &[Rc<Shape>],
    views: Views,
    side: i32,
    body: Type,
) -> usize {
    let (places, _) = layout(room, shapes, views, side, body);
    for (shape, mut place) in shapes.iter().zip(places.iter().copied()) {
        if views == Views::AllTurns {
            scene.text(
                place.take_top(label_height(views, body)),
                Align::Left,
                &shape.name,
                body.scaled(87),
                Tone::Faint.color(),
            );
        }
        let cells = extent(shape, views);
        let inner_gap = side / 2 + 2;
        let mut frame = Rect { width: cells.width * side, height: cells.height * side, ..place };
        for orientation in shown(shape, views) {
            if views == Views::AllTurns {
                scene.boxed(frame, theme::SURFACE);
            }
            for (index, ((x, y), cell)) in
                orientation.cells.iter().zip(shape.paint.iter().cycle()).enumerate()
            {
                // A dot on the first cell shows which way the shape has gone round.
                let block =
                    if index == 0 && views == Views::AllTurns { Block::Patterned(0) } else { Block::Solid };
                scene.block(
                    Rect::new(frame.x + (x - cells.x) * side, frame.y + (y - cells.y) * side, side, side),
                    cell.color,
                    block,
                );
            }
            frame.x = frame.right() + inner_gap;
            if frame.right() > place.right() {
                frame.x = place.x;
                frame.y = frame.bottom() + inner_gap;
            }
        }
    }
    places.len()
}
