//! A sound's few numbers as samples.

use std::f32::consts::TAU;

use rand::Rng;
use rand_pcg::Pcg32;

use crate::engine::{Sound, Wave};

/// The rate at which the speaker opens its device.
const SAMPLE_RATE: u32 = 48_000;

/// A note fades in over this many samples, or it would click.
const ATTACK: f32 = 96.0;

/// One channel, each sample from -1 to 1.
pub fn synthesize(sound: &Sound) -> Vec<f32> {
    let note_length = (sound.seconds * SAMPLE_RATE as f32) as usize / sound.pitches.len();
    let mut noise = Pcg32::new(1, 1);
    let mut phase = 1.0_f32;
    let mut noise_level = 0.0;
    let mut samples = Vec::with_capacity(note_length * sound.pitches.len());
    for pitch in &sound.pitches {
        for index in 0..note_length {
            let progress = index as f32 / note_length as f32;
            phase += pitch * sound.slide.powf(progress) / SAMPLE_RATE as f32;
            if phase >= 1.0 {
                phase = phase.fract();
                noise_level = noise.next_u32() as f32 / u32::MAX as f32 * 2.0 - 1.0;
            }
            let level = match sound.wave {
                Wave::Sine => (phase * TAU).sin(),
                Wave::Square => (0.5 - phase).signum(),
                Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                Wave::Saw => 2.0 * phase - 1.0,
                Wave::Noise => noise_level,
            };
            samples.push(level * (index as f32 / ATTACK).min(1.0) * (1.0 - progress) * sound.volume);
        }
    }
    samples
}
