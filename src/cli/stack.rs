//! The picture that `--board` takes.

use super::failure::{Done, wrong_call};
use crate::engine::Spec;

#[derive(Clone)]
pub struct Stack {
    rows: Vec<Vec<bool>>,
}

impl Stack {
    pub fn parse(picture: &str) -> Result<Stack, String> {
        let cell = |mark| match mark {
            '#' => Ok(true),
            '.' => Ok(false),
            _ => Err(format!(
                "it has {mark:?}; draw with # for a cell and . for a gap, and put / between rows"
            )),
        };
        let rows = picture.split(['/', '\n']).map(str::trim).filter(|row| !row.is_empty());
        Ok(Stack { rows: rows.map(|row| row.chars().map(cell).collect()).collect::<Result<_, _>>()? })
    }

    pub fn masks(&self) -> Vec<u64> {
        let mask = |row: &Vec<bool>| row.iter().rfold(0, |mask, is_filled| mask << 1 | u64::from(*is_filled));
        self.rows.iter().map(mask).collect()
    }

    pub fn check(&self, spec: &Spec) -> Done {
        let board = &spec.empty_board;
        let size =
            format!("the board of {} is {} by {}", spec.presentation.name, board.width(), board.height());
        if self.rows.len() > board.height() as usize {
            return Err(wrong_call(format!("--board has {} rows", self.rows.len()), size));
        }
        match self.rows.iter().zip(1..).find(|(row, _)| row.len() != board.width() as usize) {
            Some((row, number)) => {
                Err(wrong_call(format!("--board: row {number} has {} cells", row.len()), size))
            }
            None => Ok(()),
        }
    }
}
