//! Replays play the same anywhere, for good, and a bad file is only ever an error.

use moonfall::bot::Bot;
use moonfall::cli::state_json;
use moonfall::journal::{Appender, FORMAT_VERSION, FileError, Playback, Replay};
use moonfall::script::{Console, builtin_names};

use crate::support::{Dice, FIVE_SQUARES, Home, Table, assert_mentions, in_repository, is_updating, mod_of};

/// The bot and random keys in turn, with reloads that change the score, and rewinds.
fn eventful_game(name: &str, seed: u64) -> Table {
    let mut table = Table::new(name, "", "");
    let mut dice = Dice::new(seed);
    for round in 0..4 {
        let pieces = table.pieces();
        Bot::default().play_until(&mut table.session, pieces + 10).unwrap();
        table.save(name, &format!("rules:on('lock', function(game) game.score = game.score + {round} end)"));
        table.play(&(0..15).map(|_| dice.word() + " ").collect::<String>());
        (0..dice.below(5)).for_each(|_| table.session.rewind().unwrap());
    }
    table
}

#[test]
fn every_rule_set_replays_to_the_same_state_in_a_new_process_with_its_mod_gone() {
    for (name, seed) in builtin_names().into_iter().zip(0..) {
        let table = eventful_game(name, seed);
        let elsewhere = Home::new();
        let state = table.json();
        elsewhere.write("game", table.session.replay().to_bytes().unwrap());
        drop(table);
        assert_eq!(elsewhere.run(&["replay", "game", "--verify"], "").last_state(), state, "{name}");
    }
}

/// These files pin the format and the engine's behaviour, so updating only ever adds to them.
#[test]
fn golden_replays_still_play_as_they_were_recorded() {
    for (name, seed) in builtin_names().into_iter().zip(100..) {
        let path = in_repository(&format!("tests/data/replays/format-{FORMAT_VERSION}-{name}.moonfall"));
        if is_updating() && !path.exists() {
            let table = eventful_game(name, seed);
            std::fs::write(&path, table.session.replay().to_bytes().unwrap()).unwrap();
            std::fs::write(path.with_extension("json"), state_json(table.session.engine()).unwrap() + "\n")
                .unwrap();
        }
        assert!(path.exists(), "{name} has no golden replay");
    }
    let files =
        std::fs::read_dir(in_repository("tests/data/replays")).unwrap().map(|entry| entry.unwrap().path());
    for path in files.filter(|path| path.extension().is_some_and(|ending| ending == "moonfall")) {
        let playback = Replay::read(&path)
            .unwrap()
            .verify(&Console::default())
            .unwrap_or_else(|fault| panic!("{}: {fault}", path.display()));
        // Release 0.1 printed no progress.
        let recorded = std::fs::read_to_string(path.with_extension("json")).unwrap();
        let played = state_json(playback.engine()).unwrap();
        let played =
            if recorded.contains(r#""saved":"#) { played } else { played.replace(r#""saved":{},"#, "") };
        assert_eq!(played, recorded.trim_end());
    }
}

#[test]
fn seeking_either_way_gives_the_game_as_it_was() {
    let replay = eventful_game("modern", 1).session.replay();
    let mut dice = Dice::new(2);
    let journal = &replay.journal;
    let mut wandering = Playback::new(journal, &Console::default()).unwrap();
    for _ in 0..40 {
        let target = journal.step_before(journal.at_tick(dice.below(journal.end().tick as usize) as u32));
        let mut straight = Playback::new(journal, &Console::default()).unwrap();
        while straight.position() != target {
            straight.play_to(journal, journal.toward(straight.position(), target, 7)).unwrap();
        }
        wandering.seek(journal, target).unwrap();
        assert_eq!(state_json(wandering.engine()), state_json(straight.engine()));
    }
}

#[test]
fn the_same_keys_can_be_played_under_other_rules() {
    let home = Home::new();
    home.write("rich.lua", mod_of("classic", "function rules.score(lines) return 1000 * lines end"));
    home.run(&["run", "classic", "--pieces", "O,O,O,O,O", "--record", "game"], FIVE_SQUARES);
    assert_eq!(home.run(&["replay", "game", "--verify"], "").last_state()["score"], 3);
    assert_eq!(
        home.run(&["replay", "game", "--verify", "--rules", "rich.lua"], "").last_state()["score"],
        2000
    );
}

#[test]
fn a_divergence_is_reported_with_its_tick_and_so_is_a_false_result() {
    let mut table = Table::new("classic", "", "");
    table.play("wait:700").stack_up(&["#........."]).play("wait:2000");
    assert_mentions(
        &table.session.replay().verify(&Console::default()).err().unwrap().to_string(),
        &["no longer plays", "by tick 870"],
    );
    let mut replay = Table::new("classic", "", "").play("drop").session.replay();
    replay.summary.standing.score = 999;
    assert!(replay.verify(&Console::default()).is_err());
}

#[test]
fn a_replay_holds_no_path() {
    let table = Table::new("classic", "", "");
    let replay = Replay::from_bytes(&table.session.replay().to_bytes().unwrap()).unwrap();
    let said =
        format!("{:?} {:?} {:?}", replay.summary, replay.address, replay.journal.scripts(0).files.keys());
    assert!(!said.contains("fall ") && said.contains("mod.lua"), "{said}");
}

#[test]
fn a_log_broken_off_anywhere_loads_as_far_as_it_is_whole() {
    let mut table = Table::new("classic", "", "");
    let mut appender = Appender::default();
    let mut log = Vec::new();
    let mut states = Vec::new();
    for words in ["drop", "left wait:50 drop", "right drop"] {
        table.play(words).save("classic", &format!("-- {words}"));
        if words.contains("right") {
            (0..2).for_each(|_| table.session.rewind().unwrap());
        }
        log.extend(appender.next_part(&table.session).unwrap());
        states.push((log.len(), state_json(table.session.engine()).unwrap()));
    }
    for length in (states[0].0..=log.len()).rev().step_by(7) {
        let playback = Replay::salvage(&log[..length]).unwrap().verify(&Console::default()).unwrap();
        assert_eq!(
            state_json(playback.engine()).unwrap(),
            states.iter().rfind(|(end, _)| *end <= length).unwrap().1
        );
    }
}

/// The two frames of a replay, the second inflated.
fn take_apart(bytes: &[u8]) -> [Vec<u8>; 2] {
    let header_end = 18 + u32::from_le_bytes(bytes[10..14].try_into().unwrap()) as usize;
    [
        bytes[18..header_end].to_vec(),
        miniz_oxide::inflate::decompress_to_vec(&bytes[header_end + 8..]).unwrap(),
    ]
}

fn put_together([header, body]: &[Vec<u8>; 2]) -> Vec<u8> {
    let frame = |payload: &[u8]| {
        [&(payload.len() as u32).to_le_bytes(), &crc32fast::hash(payload).to_le_bytes(), payload].concat()
    };
    [&b"MOONFALL\x02\x00"[..], &frame(header), &frame(&miniz_oxide::deflate::compress_to_vec(body, 1))]
        .concat()
}

#[test]
fn a_bad_file_gets_a_message_that_names_its_flaw() {
    let home = Home::new();
    let good = Table::new("classic", "", "").play("drop").session.replay().to_bytes().unwrap();
    let changed = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    let bomb = put_together(&[take_apart(&good)[0].clone(), vec![0; 130 << 20]]);
    for (bytes, flaw) in [
        (b"local rules = 1".to_vec(), "not a Moonfall replay"),
        (Vec::new(), "cut short"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        (changed(8, 3), "newer Moonfall"),
        (changed(100, !good[100]), "damaged"),
        (bomb, "past the limit"),
    ] {
        home.write("game", bytes);
        let ran = home.run(&["replay", "game", "--verify"], "");
        assert_eq!(ran.status, 1);
        assert_mentions(&ran.err, &["game", flaw]);
    }
    assert!(
        (0..good.len()).all(|length| matches!(Replay::from_bytes(&good[..length]), Err(FileError::CutShort)))
    );
}

/// The checksums are made right again, so that the damage reaches the parser, the scripts and the engine.
#[test]
fn mutations_of_a_valid_replay_never_panic_or_hang() {
    let good = take_apart(&eventful_game("classic", 3).session.replay().to_bytes().unwrap());
    let mut unreadable = 0;
    let mut divergent = 0;
    for seed in 0..800 {
        let mut frames = good.clone();
        let mut dice = Dice::new(seed);
        let frame = &mut frames[usize::from(dice.below(5) > 0)];
        for _ in 0..=dice.below(3) {
            // The entries are at the end, after the scripts.
            let reach = dice.pick(&[frame.len(), frame.len().min(1200)]);
            let at = frame.len() - 1 - dice.below(reach);
            match dice.below(4) {
                0 => frame.insert(at, 0xff),
                1 => frame[at] = dice.below(256) as u8,
                _ => frame[at] = dice.below(9) as u8,
            }
        }
        match Replay::from_bytes(&put_together(&frames)) {
            Ok(replay) => divergent += usize::from(replay.verify(&Console::default()).is_err()),
            Err(_) => unreadable += 1,
        }
    }
    assert!(unreadable > 50 && divergent > 50, "{unreadable} unreadable, {divergent} divergent");
}
