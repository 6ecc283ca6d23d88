//! Carrying a game over to new rules.

use std::rc::Rc;

use super::keys::Keys;
use super::{Action, Game, Piece, Pose, Shape, Spec};

impl Game {
    /// This game under `spec`, or `None` if its stack does not fit the new board.
    ///
    /// Shapes are found again by name. A falling piece whose shape is gone leaves none.
    pub fn carried_to(&self, spec: Rc<Spec>) -> Option<Game> {
        let mut board = spec.empty_board.clone();
        if !board.take_stack(&self.board) {
            return None;
        }
        let renew = |shape: &Rc<Shape>| {
            if shape.serial.is_some() {
                let mut kept = Shape::clone(shape);
                let first = &kept.orientations[0];
                kept.spawn.0 = kept.spawn.0.min(board.width() - 1 - first.right);
                (first.width() <= board.width()).then(|| Rc::new(kept))
            } else {
                spec.shape(&shape.name).cloned()
            }
        };
        let standard_keys = (1 << Action::STANDARD.len()) - 1;
        let keys = &self.keys;
        let mut game = Game {
            piece: self.piece.as_ref().and_then(|piece| {
                let shape = renew(&piece.shape)?;
                let pose = Pose { turns: piece.pose.turns % shape.orientations.len(), ..piece.pose };
                Some(Piece { shape, pose, kick: piece.kick })
            }),
            queue: self.queue.iter().filter_map(renew).collect(),
            hold: self.hold.as_ref().and_then(renew),
            // The slots of a rule set's own actions may have moved.
            keys: Keys {
                held: keys.held & standard_keys,
                pressed: keys.pressed & standard_keys,
                ..keys.clone()
            },
            headroom: self.headroom.max(spec.headroom()),
            board,
            spec,
            ..self.clone()
        };
        if !game.fits((0, 0))
            && let Some(piece) = game.piece.clone()
        {
            game.bring_in(piece.shape);
            game.lift_piece();
        }
        Some(game)
    }
}
