//! Sound, as a PulseAudio null sink hears it.

use std::process::{Command, Stdio};

use crate::STILL;
use crate::desktop::{Desktop, Process, wait_until};
use crate::support::mod_of;

const RATE: usize = 48_000;

/// The pitch of each stretch of sound, by counting upward zero crossings.
fn pitches(recording: &[u8]) -> Vec<usize> {
    let samples: Vec<i16> =
        recording.chunks_exact(2).map(|bytes| i16::from_le_bytes([bytes[0], bytes[1]])).collect();
    let is_loud = |block: &&[i16]| {
        block[..100].iter().any(|sample| sample.abs() > 1000)
            && block[block.len() - 100..].iter().any(|sample| sample.abs() > 1000)
    };
    let pitch = |block: &[i16]| {
        (block.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count() * 10 + 50) / 100 * 100
    };
    let mut pitches: Vec<usize> = samples.chunks_exact(RATE / 10).filter(is_loud).map(pitch).collect();
    pitches.dedup();
    pitches
}

#[test]
fn a_mods_sound_is_heard_and_reloads() {
    let desktop = Desktop::new();
    let folder = tempfile::tempdir().unwrap();
    let socket = folder.path().join("socket");
    let address = format!("unix:{}", socket.display());
    let pulse = |program: &str| {
        let mut command = Command::new(program);
        command
            .env("HOME", folder.path())
            .env("XDG_RUNTIME_DIR", folder.path())
            .env("PULSE_SERVER", &address)
            .stderr(Stdio::null());
        command
    };
    let protocol = format!("--load=module-native-protocol-unix auth-anonymous=1 socket={}", socket.display());
    let server = pulse("pulseaudio")
        .args(["-n", "--exit-idle-time=-1", "--load=module-null-sink rate=48000", &protocol])
        .spawn();
    let _server = Process(server.expect("the window tests need pulseaudio"));
    wait_until("the sound server is up", || socket.exists());
    let recording = folder.path().join("recording");
    let mut recorder = pulse("parec");
    recorder.args([
        "--device=null.monitor",
        "--format=s16le",
        "--channels=1",
        "--rate=48000",
        "--latency-msec=20",
    ]);
    let _recorder = Process(recorder.stdout(std::fs::File::create(&recording).unwrap()).spawn().unwrap());
    wait_until("it is recording", || recording.metadata().unwrap().len() > 0);

    let save = |pitch: usize| {
        let sound = format!("{{ wave = 'sine', pitch = {pitch}, seconds = 0.8, volume = 1 }}");
        desktop.home.write(
            "mod.lua",
            mod_of(
                "classic",
                &format!("{STILL} rules.colors.board = '#{pitch:06x}' rules.sounds.turn = {sound}"),
            ),
        )
    };
    save(600);
    let _game = desktop.start(desktop.command(&["mod.lua"]).env("PULSE_SERVER", &address));
    for pitch in [600, 1500] {
        save(pitch);
        wait_until("the save takes effect", || desktop.shows_color(pitch as u32));
        desktop.keys("Up");
        wait_until("the sound is heard", || pitches(&std::fs::read(&recording).unwrap()).contains(&pitch));
    }
    assert_eq!(desktop.stderr(), "");
}

#[test]
fn with_no_sound_device_the_game_plays_and_prints_nothing() {
    for dead_server in [None, Some(("PULSE_SERVER", "unix:/nowhere"))] {
        let desktop = Desktop::new();
        let game = desktop.start(desktop.command(&[]).env_remove("PULSE_SERVER").envs(dead_server));
        desktop.tool("xdotool", "key --delay 100 Left Up space space");
        assert_eq!((desktop.last_state(game)["pieces"].as_u64(), desktop.stderr()), (Some(2), String::new()));
    }
}
