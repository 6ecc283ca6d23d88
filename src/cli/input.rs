//! Standard input as it arrives, in a way that Ctrl-C can end.

use std::io::{self, BufRead};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};

use super::failure::{Done, Failure};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub enum Input {
    /// Ctrl-C ends the process, as usual.
    Direct,
    /// Another thread reads, so that this one can be woken.
    Interruptible(Receiver<io::Result<Vec<u8>>>),
}

impl Input {
    /// For a command that has something to save when it is interrupted. There can be only one.
    pub fn interruptible() -> io::Result<Input> {
        let (sender, receiver) = sync_channel(1);
        let waker = sender.clone();
        let on_signal = move || {
            IS_INTERRUPTED.store(true, Ordering::Release);
            // If the channel is full, the receiver is not asleep.
            let _ = waker.try_send(Ok(Vec::new()));
        };
        ctrlc::set_handler(on_signal).map_err(io::Error::other)?;
        std::thread::Builder::new().spawn(move || {
            loop {
                let bytes = read_some();
                let is_last = !bytes.as_ref().is_ok_and(|bytes| !bytes.is_empty());
                if sender.send(bytes).is_err() || is_last {
                    return;
                }
            }
        })?;
        Ok(Input::Interruptible(receiver))
    }

    /// Waits for more. It is empty at the end.
    pub fn next(&self) -> Done<Vec<u8>> {
        let bytes = match self {
            Input::Direct => read_some()?,
            Input::Interruptible(receiver) => receiver.recv().unwrap_or(Ok(Vec::new()))?,
        };
        stop_if_interrupted()?;
        Ok(bytes)
    }
}

pub fn stop_if_interrupted() -> Done {
    if IS_INTERRUPTED.load(Ordering::Acquire) { Err(Failure::Interrupted) } else { Ok(()) }
}

fn read_some() -> io::Result<Vec<u8>> {
    let mut input = io::stdin().lock();
    let bytes = input.fill_buf()?.to_vec();
    input.consume(bytes.len());
    Ok(bytes)
}
