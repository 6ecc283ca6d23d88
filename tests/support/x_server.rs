//! A private X server whose pixels lie in a file, for the window tests and the window benchmark.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

/// The size of a new window, so that it fills the screen and lies under the pointer.
pub const WIDTH: usize = 640;
pub const HEIGHT: usize = 720;

/// Ended when dropped.
pub struct XServer {
    process: Child,
    /// For `DISPLAY`.
    pub display: String,
    /// It ends with the pixels, four bytes each.
    pub screen_file: PathBuf,
}

impl XServer {
    pub fn start(folder: &Path) -> XServer {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-noreset", "-screen", "0"]);
        command.arg(format!("{WIDTH}x{HEIGHT}x24")).arg("-fbdir").arg(folder);
        let mut process =
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("this needs Xvfb");
        let mut number = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut number).unwrap();
        XServer { process, display: format!(":{}", number.trim()), screen_file: folder.join("Xvfb_screen0") }
    }
}

impl Drop for XServer {
    fn drop(&mut self) {
        // A gentle signal lets it take its socket and lock file with it.
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.process.id())]).status();
        let _ = self.process.wait();
    }
}
