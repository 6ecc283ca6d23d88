//! The files that commands write. Each replaces only a file of its own kind.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::failure::{Done, cannot};
use crate::journal::{MAGIC, Replay};
use crate::store::write_atomically;
use crate::view::{Canvas, Scene};

pub struct Kind {
    name: &'static str,
    /// What every such file starts with.
    signature: &'static [u8; 8],
}

pub const REPLAY: Kind = Kind { name: "a replay", signature: MAGIC };
pub const PICTURE: Kind = Kind { name: "a PNG picture", signature: b"\x89PNG\r\n\x1a\n" };

impl Kind {
    /// Refuses a path at which writing would destroy something. Ask before doing the work.
    pub fn check(&self, path: &Path) -> Done {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("lua")) {
            return Err(cannot("write", path, "that would replace a script"));
        }
        // A device or a pipe holds nothing, and must not be read.
        if !path.is_file() {
            return Ok(());
        }
        let start = first_bytes(path).map_err(|error| cannot("write", path, error))?;
        if start.is_empty() || start == self.signature {
            Ok(())
        } else {
            Err(cannot("write", path, format_args!("that would replace a file that is not {}", self.name)))
        }
    }

    fn write(&self, path: &Path, contents: Result<Vec<u8>, impl Display>) -> Done {
        self.check(path)?;
        let contents = contents.map_err(|error| cannot("write", path, error))?;
        write_atomically(path, &contents).map_err(|error| cannot("write", path, error.kind()))
    }
}

pub fn write_replay(path: &Path, replay: &Replay) -> Done {
    REPLAY.write(path, replay.to_bytes())
}

pub fn write_picture(path: &Path, scene: &Scene) -> Done {
    let mut canvas = Canvas::default();
    canvas.draw(scene);
    PICTURE.write(path, canvas.png())
}

fn first_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(8).read_to_end(&mut start)?;
    Ok(start)
}
