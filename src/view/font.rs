//! Glyphs, from the embedded font or, for what it lacks, from the system's.

use std::collections::HashMap;

use swash::FontRef;
use swash::scale::image::Image;
use swash::scale::{Render, ScaleContext, Source};

use super::typeset::Type;

/// Resizing the window asks for ever new sizes; past this many bytes the cache starts again.
const MAX_CACHED_BYTES: usize = 4 << 20;

#[derive(Default)]
pub struct Fonts {
    context: ScaleContext,
    glyphs: HashMap<(char, Type), Image>,
    cached_bytes: usize,
    /// Listing the system's fonts is slow, so it waits until a glyph is missing.
    system: Option<fontdb::Database>,
    /// For each letter that has been looked for there, the font that has it.
    found_in: HashMap<char, Option<fontdb::ID>>,
}

impl Fonts {
    /// Smaller than the type if it would be wider than `room`, as the symbols of other fonts often are.
    pub fn glyph_within(&mut self, letter: char, style: Type, room: i32) -> &Image {
        let place = self.glyph(letter, style).placement;
        let width = place.left.max(0) + place.width as i32;
        let size = if width > room { (style.size * room / width).max(1) } else { style.size };
        self.glyph(letter, Type { size, ..style })
    }

    /// One byte of coverage a pixel.
    fn glyph(&mut self, letter: char, style: Type) -> &Image {
        if !self.glyphs.contains_key(&(letter, style)) {
            if self.cached_bytes > MAX_CACHED_BYTES {
                self.glyphs = HashMap::new();
                self.cached_bytes = 0;
            }
            let image = self.embedded(letter, style).or_else(|| self.system_glyph(letter, style));
            let image = image.or_else(|| self.embedded('□', style)).unwrap_or_default();
            self.cached_bytes += size_of::<Image>() + image.data.len();
            self.glyphs.insert((letter, style), image);
        }
        &self.glyphs[&(letter, style)]
    }

    fn embedded(&mut self, letter: char, style: Type) -> Option<Image> {
        render(&mut self.context, epaint_default_fonts::HACK_REGULAR, 0, 0, letter, style)
    }

    fn system_glyph(&mut self, letter: char, style: Type) -> Option<Image> {
        let system = self.system.get_or_insert_with(|| {
            let mut system = fontdb::Database::new();
            system.load_system_fonts();
            system
        });
        let has_letter = |id: &fontdb::ID| {
            let covers = |data: &[u8], index| {
                FontRef::from_index(data, index as usize).is_some_and(|font| font.charmap().map(letter) != 0)
            };
            system.with_face_data(*id, covers) == Some(true)
        };
        let face = self.found_in.get(&letter).copied().unwrap_or_else(|| {
            // A font that has served before keeps a sentence in one style.
            let upright = |face: &&fontdb::FaceInfo| {
                face.style == fontdb::Style::Normal && face.weight == fontdb::Weight::NORMAL
            };
            let others = system.faces().filter(upright).chain(system.faces()).map(|face| face.id);
            self.found_in.values().flatten().min().copied().into_iter().chain(others).find(has_letter)
        });
        self.found_in.insert(letter, face);
        let cache_key = 1 + system.faces().position(|known| Some(known.id) == face)? as u64;
        system.with_face_data(face?, |data, index| {
            render(&mut self.context, data, index, cache_key, letter, style)
        })?
    }
}

fn render(
    context: &mut ScaleContext,
    data: &[u8],
    index: u32,
    cache_key: u64,
    letter: char,
    style: Type,
) -> Option<Image> {
    let font = FontRef::from_index(data, index as usize)?;
    let glyph = Some(font.charmap().map(letter)).filter(|glyph| *glyph != 0)?;
    let size = style.size as f32;
    let mut scaler = context.builder_with_id(font, [cache_key, 0]).size(size).hint(true).build();
    let weight = if style.bold { size / 50.0 } else { 0.0 };
    Some(Render::new(&[Source::Outline]).embolden(weight).render(&mut scaler, glyph).unwrap_or_default())
}
