//! The list of rule sets. Only the one that is looked at is loaded.

use std::path::PathBuf;
use std::rc::Rc;

use super::levels::LevelsPage;
use super::options::OptionsPage;
use super::{Choice, Current, Desk, Look, Page, Step};
use crate::engine::Spec;
use crate::input::Intent;
use crate::report::{LineKind, Report};
use crate::script::{Console, Footprint, Options, Script, Source, builtin_names, mods_in};
use crate::text::shorten;
use crate::view::{self, Detail, Row, Scene, Tone};

struct Preview {
    source: Source,
    footprint: Footprint,
    fingerprint: u32,
    spec: Result<Rc<Spec>, Report>,
}

pub struct RuleSets {
    current: Option<Current>,
    mods_folder: PathBuf,
    sources: Vec<Source>,
    /// The mods that go on top of the chosen one, in order.
    ticked: Vec<Source>,
    preview: Option<Preview>,
}

impl RuleSets {
    pub fn open(current: Option<&Current>, desk: &Desk) -> Step {
        let mods_folder = desk.library.folders.mods();
        let playing =
            current.and_then(|current| current.source.as_ref()).map(Source::parts).unwrap_or_default();
        let mut page = RuleSets {
            current: current.cloned(),
            mods_folder,
            sources: Vec::new(),
            ticked: playing.iter().skip(1).cloned().collect(),
            preview: None,
        };
        page.list();
        let chosen = page.position_of(playing.first());
        Step::Open(Box::new(page), chosen.unwrap_or(0))
    }

    /// The built-ins, the mods, and the rules in play if they are neither.
    fn list(&mut self) {
        let builtins = builtin_names().into_iter().filter_map(Source::builtin);
        self.sources = builtins.chain(mods_in(&self.mods_folder)).collect();
        let playing = self.current.as_ref().and_then(|current| current.source.as_ref());
        for part in playing.map(Source::parts).unwrap_or_default() {
            if self.position_of(Some(&part)).is_none() {
                self.sources.push(part);
            }
        }
    }

    /// A row's rule set, with the other ticked ones on top.
    fn combination(&self, row: usize) -> Source {
        let bottom = &self.sources[row];
        let others = self.ticked.iter().filter(|other| other.address() != bottom.address());
        others.cloned().fold(bottom.clone(), Source::with).among(Some(&self.mods_folder))
    }

    fn place_among_ticked(&self, source: &Source) -> Option<usize> {
        self.ticked.iter().position(|other| other.address() == source.address())
    }

    fn toggle_tick(&mut self, row: usize) {
        match self.place_among_ticked(&self.sources[row]) {
            Some(place) => _ = self.ticked.remove(place),
            None => self.ticked.push(self.sources[row].clone()),
        }
    }

    fn levels(&self, options: &Options, desk: &mut Desk) -> Option<Step> {
        let Preview { source, fingerprint, spec, .. } = self.preview.as_ref()?;
        LevelsPage::open(source, spec.as_ref().ok()?, *fingerprint, options, desk)
    }

    fn detail<'a>(&self, preview: &'a Preview) -> Detail<'a> {
        let spec = match &preview.spec {
            Ok(spec) => spec,
            Err(report) => {
                let lines = report.lines().into_iter().filter(|line| line.kind != LineKind::Margin);
                let paragraphs = lines.map(|line| (line.text, Tone::Bad)).collect();
                return Detail { title: "Does not load".to_owned(), paragraphs, shapes: &[] };
            }
        };
        let about = &spec.presentation;
        let board = &spec.empty_board;
        let chosen = self.options_for(&preview.source);
        let mut paragraphs = vec![(about.description.clone(), Tone::Plain)];
        paragraphs.push((format!("Board: {} by {}", board.width(), board.height()), Tone::Faint));
        for (name, setting) in &about.options {
            let value = match setting.progress {
                Some(_) => format!("{} to choose from", setting.count()),
                None => shorten(&setting.chosen(chosen.get(name)).to_string(), 40),
            };
            paragraphs.push((format!("{}: {value}", setting.label), Tone::Notable));
        }
        paragraphs.extend(about.remarks.iter().map(|remark| (remark.clone(), Tone::Bad)));
        Detail { title: about.name.clone(), paragraphs, shapes: &spec.shapes }
    }

    fn spec_with_options(&self) -> Option<&Rc<Spec>> {
        self.preview.as_ref()?.spec.as_ref().ok().filter(|spec| !spec.presentation.options.is_empty())
    }

    /// The next after `chosen` whose name begins with that letter.
    fn find(&self, letter: char, chosen: usize) -> Option<usize> {
        let count = self.sources.len();
        let begins_so = |index: &usize| {
            self.sources[*index].name().starts_with(|first: char| first.eq_ignore_ascii_case(&letter))
        };
        (1..=count).map(|ahead| (chosen + ahead) % count).find(begins_so)
    }

    fn position_of(&self, wanted: Option<&Source>) -> Option<usize> {
        let address = wanted?.address();
        self.sources.iter().position(|source| source.address() == address)
    }

    /// The options in force, if these are the rules in play.
    fn options_for(&self, source: &Source) -> Options {
        self.current
            .iter()
            .filter(|current| current.origin == source.into())
            .flat_map(|current| current.options.clone())
            .collect()
    }
}

impl Page for RuleSets {
    fn rows(&self) -> usize {
        self.sources.len()
    }

    fn scene(&self, look: &Look) -> Scene {
        let mut hints = vec![("↑ ↓", "choose"), ("Enter", "play"), ("Tab", "put on top")];
        if self.spec_with_options().is_some() {
            hints.push(("→", "options"));
        }
        let detail = self.preview.as_ref().map(|preview| self.detail(preview));
        let row = |index: usize| {
            let source = &self.sources[index];
            match self.place_among_ticked(source) {
                Some(_) => Row::new(source.name(), "on top").toned(Tone::Good),
                None => Row::new(source.name(), if source.is_builtin() { "" } else { "mod" }),
            }
        };
        let frame = look.frame("Rule sets", "A letter jumps to a name.", &hints);
        view::page(look.size, &frame, self.rows(), look.chosen, row, detail.as_ref())
    }

    fn obey(&mut self, intent: Intent, chosen: usize, desk: &mut Desk) -> Step {
        let source = self.combination(chosen);
        let options = self.options_for(&source);
        match (intent, self.spec_with_options()) {
            _ if intent.confirms() => {
                self.levels(&options, desk).unwrap_or(Step::Leave(Choice::Play(source, options)))
            }
            (Intent::Mark, _) => {
                self.toggle_tick(chosen);
                Step::Stay
            }
            (Intent::Across(1..), Some(spec)) => {
                Step::open(OptionsPage { source, spec: spec.clone(), options })
            }
            (Intent::Jump(letter), _) => self.find(letter, chosen).map_or(Step::Stay, Step::Choose),
            _ => Step::Stay,
        }
    }

    fn look_at(&mut self, chosen: usize, _: &Desk) {
        let source = &self.combination(chosen);
        if self.preview.as_ref().is_none_or(|preview| preview.source != *source) {
            let loaded = Script::from_source(source, 0, &Console::default());
            let fingerprint = loaded.script.as_ref().map_or(0, |script| script.scripts().fingerprint());
            let spec = loaded.script.map(|script| script.spec().clone()).map_err(Report::from);
            self.preview =
                Some(Preview { source: source.clone(), footprint: loaded.footprint, fingerprint, spec });
        }
    }

    fn watched(&self) -> Vec<PathBuf> {
        let previewed = self.preview.iter().flat_map(|preview| preview.footprint.paths()).map(PathBuf::from);
        previewed.chain([self.mods_folder.clone()]).collect()
    }

    fn refresh(&mut self, chosen: usize, desk: &Desk) -> usize {
        let before = self.sources[chosen].clone();
        self.list();
        let chosen = self.position_of(Some(&before)).unwrap_or(chosen.min(self.sources.len() - 1));
        self.preview.take_if(|preview| preview.footprint.is_stale());
        self.look_at(chosen, desk);
        chosen
    }
}
