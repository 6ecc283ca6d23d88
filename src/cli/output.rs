//! The files that commands write.

use std::fmt::Display;
use std::path::Path;

use super::failure::{Done, cannot};
use crate::store::write_atomically;
use crate::view::{Canvas, Scene};

pub fn write_file(path: &Path, contents: Result<Vec<u8>, impl Display>) -> Done {
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("lua")) {
        return Err(cannot("write", path, "that would replace a script"));
    }
    let contents = contents.map_err(|error| cannot("write", path, error))?;
    write_atomically(path, &contents).map_err(|error| cannot("write", path, error.kind()))
}

pub fn write_picture(path: &Path, scene: &Scene) -> Done {
    let mut canvas = Canvas::default();
    canvas.draw(scene);
    write_file(path, canvas.png())
}
