//! The list of rule sets. Only the one that is looked at is loaded.

use std::path::PathBuf;
use std::rc::Rc;

use super::options::OptionsPage;
use super::{Choice, Current, Page, Step, frame, is_confirm};
use crate::app::shared::Shared;
use crate::engine::Spec;
use crate::key::Key;
use crate::script::{Console, Fault, Footprint, Options, Script, Source, builtin_names, mods_in};
use crate::view::{self, Detail, Row, Scene, Size, Tone};

struct Preview {
    source: Source,
    footprint: Footprint,
    spec: Result<Rc<Spec>, Fault>,
}

pub struct RuleSets {
    current: Option<Current>,
    sources: Vec<Source>,
    preview: Option<Preview>,
}

impl RuleSets {
    pub fn open(current: Option<Current>, shared: &Shared) -> Step {
        let mut page = RuleSets { current, sources: Vec::new(), preview: None };
        page.list(shared);
        let chosen = page.position_of(page.current.as_ref().and_then(|current| current.source.as_ref()));
        Step::Open(Box::new(page), chosen.unwrap_or(0))
    }

    /// The built-ins, the mods, and the rules in play if they are neither.
    fn list(&mut self, shared: &Shared) {
        self.sources = builtin_names()
            .into_iter()
            .filter_map(Source::builtin)
            .chain(mods_in(&shared.mods_folder()))
            .collect();
        let playing = self.current.as_ref().and_then(|current| current.source.as_ref());
        self.sources.extend(playing.filter(|_| self.position_of(playing).is_none()).cloned());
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
    fn rows(&self, _: &Shared) -> usize {
        self.sources.len()
    }

    fn scene(&self, size: Size, chosen: usize, shared: &Shared) -> Scene {
        let mut hints = vec![("↑ ↓", "choose"), ("Enter", "play")];
        let detail = self.preview.as_ref().map(|preview| match &preview.spec {
            Ok(spec) => {
                let (about, board, chosen) =
                    (&spec.presentation, &spec.empty_board, self.options_for(&preview.source));
                let mut paragraphs = vec![(about.description.clone(), Tone::Plain)];
                paragraphs.push((format!("Board: {} by {}", board.width(), board.height()), Tone::Faint));
                paragraphs.extend(about.options.iter().map(|(name, setting)| {
                    (
                        format!("{}: {}", setting.label, setting.value(setting.chosen(chosen.get(name)))),
                        Tone::Notable,
                    )
                }));
                hints.extend((!about.options.is_empty()).then_some(("→", "options")));
                Detail { title: about.name.clone(), paragraphs, shapes: &spec.shapes }
            }
            Err(fault) => {
                let lines = fault.lines().into_iter().filter(|line| line.trim() != "|");
                Detail {
                    title: "Does not load".to_owned(),
                    paragraphs: lines.map(|line| (line, Tone::Bad)).collect(),
                    shapes: &[],
                }
            }
        });
        let row = |index: usize| {
            Row::new(self.sources[index].name(), if self.sources[index].is_builtin() { "" } else { "mod" })
        };
        let frame = frame("Rule sets", "A letter jumps to a name.", &hints, shared);
        view::page(size, &frame, self.sources.len(), chosen, row, detail.as_ref())
    }

    fn key_down(&mut self, key: Key, chosen: usize, _: &mut Shared) -> Step {
        let (source, count) = (self.sources[chosen].clone(), self.sources.len());
        let options = self.options_for(&source);
        let spec = self.preview.as_ref().and_then(|preview| preview.spec.clone().ok());
        match (key.name(), spec) {
            _ if is_confirm(key) => Step::Leave(Choice::Play(source, options)),
            ("Right", Some(spec)) if !spec.presentation.options.is_empty() => {
                Step::Open(Box::new(OptionsPage { source, spec, options }), 0)
            }
            (letter, _) if letter.len() == 1 => {
                let begins_so = |index: &usize| {
                    self.sources[*index]
                        .name()
                        .get(..1)
                        .is_some_and(|first| first.eq_ignore_ascii_case(letter))
                };
                (1..=count)
                    .map(|ahead| (chosen + ahead) % count)
                    .find(begins_so)
                    .map_or(Step::Stay, Step::Choose)
            }
            _ => Step::Stay,
        }
    }

    fn look_at(&mut self, chosen: usize, _: &Shared) {
        let source = &self.sources[chosen];
        if self.preview.as_ref().is_none_or(|preview| preview.source != *source) {
            let loaded = Script::from_source(source, 0, &Console::default());
            let spec = loaded.script.map(|script| script.spec().clone());
            self.preview = Some(Preview { source: source.clone(), footprint: loaded.footprint, spec });
        }
    }

    fn watched(&self, shared: &Shared) -> Vec<PathBuf> {
        let previewed = self.preview.iter().flat_map(|preview| preview.footprint.paths()).map(PathBuf::from);
        previewed.chain([shared.mods_folder()]).collect()
    }

    fn refresh(&mut self, chosen: usize, shared: &Shared) -> usize {
        let before = self.sources[chosen].clone();
        self.list(shared);
        let chosen = self.position_of(Some(&before)).unwrap_or(chosen.min(self.sources.len() - 1));
        self.preview.take_if(|preview| preview.footprint.is_stale());
        self.look_at(chosen, shared);
        chosen
    }
}
