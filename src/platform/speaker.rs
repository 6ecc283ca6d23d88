//! Playing sounds, on a thread that starts with the first one. With no device, nothing happens.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::synth::synthesize;
use crate::engine::Sound;

/// A running device costs processor time, so it is stopped after this much silence.
const LINGER: Duration = Duration::from_secs(1);

/// More sounds than this waiting at once are dropped.
const BACKLOG: usize = 16;

#[derive(Default)]
pub struct Speaker {
    sender: Option<SyncSender<Sound>>,
}

impl Speaker {
    /// Never waits.
    pub fn play(&mut self, sound: Sound) {
        let sender = self.sender.get_or_insert_with(|| {
            let (sender, receiver) = sync_channel(BACKLOG);
            // A game with no sound is still a game, so no failure here is worth a word.
            let _ = std::thread::Builder::new().name("sound".to_owned()).spawn(move || serve(&receiver));
            sender
        });
        let _ = sender.try_send(sound);
    }
}

fn serve(sounds: &Receiver<Sound>) -> MaResult<()> {
    let context = ContextBuilder::new().preferred_backends(backends()).build()?;
    let mix = Arc::new(Mutex::new(VecDeque::<f32>::new()));
    let playing = mix.clone();
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .with_callback(move |_, output| {
            let mut mix = playing.lock().unwrap_or_else(PoisonError::into_inner);
            output.fill_with(|| mix.pop_front().unwrap_or(0.0).clamp(-1.0, 1.0));
        })?;
    let add = |sound: Sound| {
        let samples = synthesize(&sound);
        let mut mix = mix.lock().unwrap_or_else(PoisonError::into_inner);
        let length = mix.len().max(samples.len());
        mix.resize(length, 0.0);
        mix.iter_mut().zip(samples).for_each(|(mixed, sample)| *mixed += sample);
    };
    for first in sounds {
        add(first);
        device.device_start()?;
        loop {
            match sounds.recv_timeout(LINGER) {
                Ok(sound) => add(sound),
                Err(RecvTimeoutError::Timeout) if mix.lock().is_ok_and(|mix| !mix.is_empty()) => {}
                Err(_) => break,
            }
        }
        device.device_stop()?;
    }
    Ok(())
}

/// Never miniaudio's null device, which would play silence at a cost.
fn backends() -> Vec<Backend> {
    // ALSA with no card, and PulseAudio with no session, complain in the terminal when they are tried.
    let mut devices = std::fs::read_dir("/dev/snd").into_iter().flatten().flatten();
    let has_card = devices.any(|device| device.file_name().to_string_lossy().starts_with("pcm"));
    let has_session =
        ["XDG_RUNTIME_DIR", "PULSE_SERVER"].into_iter().any(|name| std::env::var_os(name).is_some());
    let linux = [(has_card || has_session).then_some(Backend::PulseAudio), has_card.then_some(Backend::Alsa)];
    [Backend::Wasapi, Backend::CoreAudio]
        .into_iter()
        .chain(linux.into_iter().flatten())
        .chain([Backend::Sndio])
        .collect()
}
