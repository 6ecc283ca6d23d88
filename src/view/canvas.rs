//! Pixels, of which only the tiles that differ from the last scene are drawn again.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use swash::scale::image::Image;

use super::font::Fonts;
use super::scene::{Item, Paint};
use super::sprite::{self, Block};
use super::typeset::{Type, columns_of};
use super::{Rect, Scene, Size};
use crate::engine::Color;

const TILE: i32 = 32;

/// Rules can make any number of colours; past this many pixels the cache starts again.
const MAX_SPRITE_PIXELS: usize = 2 << 20;

#[derive(Default)]
pub struct Canvas {
    surface: Surface,
    /// For each tile, a hash of the items that touch it.
    tiles: Vec<u64>,
    fonts: Fonts,
    sprites: HashMap<(i32, Color, Block), Vec<Color>>,
    sprite_pixels: usize,
}

#[derive(Default)]
struct Surface {
    bounds: Rect,
    /// `0x00RRGGBB`, row by row.
    pixels: Vec<u32>,
}

impl Canvas {
    pub fn size(&self) -> Size {
        Size { width: self.surface.bounds.width, height: self.surface.bounds.height }
    }

    /// `0x00RRGGBB`, row by row.
    pub fn pixels(&self) -> &[u32] {
        &self.surface.pixels
    }

    /// Makes the pixels show `scene`, and says which parts changed.
    pub fn draw(&mut self, scene: &Scene) -> Vec<Rect> {
        let bounds = Rect::from(scene.size);
        if bounds != self.surface.bounds {
            self.surface =
                Surface { bounds, pixels: vec![0; bounds.width as usize * bounds.height as usize] };
            self.tiles.clear();
        }
        let changed = self.changed_areas(scene);
        for area in &changed {
            for item in &scene.items {
                let clip = item.rect.within(*area);
                if !clip.is_empty() {
                    self.paint(item, clip);
                }
            }
        }
        changed
    }

    pub fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let size = self.size();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, size.width as u32, size.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(&self.rgb())?;
        Ok(file)
    }

    /// Three bytes a pixel.
    pub fn rgb(&self) -> Vec<u8> {
        self.pixels().iter().flat_map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8)).collect()
    }

    fn changed_areas(&mut self, scene: &Scene) -> Vec<Rect> {
        let bounds = self.surface.bounds;
        let (columns, rows) = ((bounds.width + TILE - 1) / TILE, (bounds.height + TILE - 1) / TILE);
        let mut tiles = vec![0_u64; (columns * rows) as usize];
        for item in &scene.items {
            let rect = item.rect.within(bounds);
            if rect.is_empty() {
                continue;
            }
            let mut hasher = DefaultHasher::new();
            item.hash(&mut hasher);
            let hash = hasher.finish();
            for row in rect.y / TILE..=(rect.bottom() - 1) / TILE {
                let span = (row * columns + rect.x / TILE) as usize
                    ..=(row * columns + (rect.right() - 1) / TILE) as usize;
                tiles[span].iter_mut().for_each(|tile| *tile = tile.wrapping_mul(31).wrapping_add(hash));
            }
        }
        let mut areas: Vec<Rect> = Vec::new();
        for row in 0..rows {
            let differs = |column: &i32| {
                self.tiles.get((row * columns + column) as usize)
                    != Some(&tiles[(row * columns + column) as usize])
            };
            let (Some(first), Some(last)) = ((0..columns).find(differs), (0..columns).rfind(differs)) else {
                continue;
            };
            let span = Rect::new(first * TILE, row * TILE, (last - first + 1) * TILE, TILE).within(bounds);
            match areas.last_mut() {
                Some(above) if (above.x, above.width, above.bottom()) == (span.x, span.width, span.y) => {
                    above.height += span.height
                }
                _ => areas.push(span),
            }
        }
        self.tiles = tiles;
        areas
    }

    fn paint(&mut self, item: &Item, clip: Rect) {
        let Item { rect, color, .. } = *item;
        match &item.paint {
            Paint::Fill if color.alpha() == 0xff => {
                self.surface.rows(clip).for_each(|row| row.fill(color.rgb()))
            }
            Paint::Fill => self.surface.blend(rect, clip, |_| color),
            Paint::Block(block) => {
                if self.sprite_pixels > MAX_SPRITE_PIXELS {
                    self.sprites = HashMap::new();
                    self.sprite_pixels = 0;
                }
                let sprite = self.sprites.entry((rect.width, color, *block)).or_insert_with(|| {
                    self.sprite_pixels += (rect.width * rect.width) as usize;
                    sprite::draw(rect.width, color, *block)
                });
                self.surface.blend(rect, clip, |index| sprite[index]);
            }
            Paint::Text(text, style) => self.write(text, *style, item, clip),
            Paint::Mark(mark, style) => self.mark(*mark, *style, item, clip),
        }
    }

    fn write(&mut self, text: &str, style: Type, item: &Item, clip: Rect) {
        let mut pen = item.rect.x;
        let baseline = item.rect.y + style.size * 21 / 20;
        for letter in text.chars() {
            let width = columns_of(letter) as i32 * style.advance();
            // The embedded font's bold letters overhang their column a little, and are left so.
            let room = if letter.is_ascii() { i32::MAX } else { (width + 1).max(style.advance()) };
            let glyph = self.fonts.glyph_within(letter, style, room);
            self.surface.stamp(
                glyph,
                pen + glyph.placement.left,
                baseline - glyph.placement.top,
                item.color,
                clip,
            );
            pen += width;
        }
    }

    fn mark(&mut self, mark: char, style: Type, item: &Item, clip: Rect) {
        let glyph = self.fonts.glyph_within(mark, style, item.rect.width * 5 / 6);
        let place = item.rect.centered(glyph.placement.width as i32, glyph.placement.height as i32);
        self.surface.stamp(glyph, place.x, place.y, item.color, clip);
    }
}

impl Surface {
    /// `area` must lie within the bounds.
    fn rows(&mut self, area: Rect) -> impl Iterator<Item = &mut [u32]> {
        let rows = self
            .pixels
            .chunks_mut(self.bounds.width as usize)
            .skip(area.y as usize)
            .take(area.height as usize);
        rows.map(move |row| &mut row[area.x as usize..area.right() as usize])
    }

    fn stamp(&mut self, glyph: &Image, x: i32, y: i32, color: Color, clip: Rect) {
        let rect = Rect::new(x, y, glyph.placement.width as i32, glyph.placement.height as i32);
        let ink = |index: usize| {
            Color(color.0 & !0xff | (u32::from(glyph.data[index]) * u32::from(color.alpha()) / 255))
        };
        self.blend(rect, clip, ink);
    }

    /// Lays an image that fills `rect` over the part of it within `clip`. `image` is indexed row by row.
    fn blend(&mut self, rect: Rect, clip: Rect, image: impl Fn(usize) -> Color) {
        let area = rect.within(clip);
        if area.is_empty() {
            return;
        }
        for (row, y) in self.rows(area).zip(area.y - rect.y..) {
            for (pixel, index) in row.iter_mut().zip((y * rect.width + area.x - rect.x) as usize..) {
                *pixel = over(image(index), *pixel);
            }
        }
    }
}

/// Red and blue are mixed in one multiplication, and green in another.
fn over(top: Color, bottom: u32) -> u32 {
    let share = u32::from(top.alpha()) + u32::from(top.alpha() >> 7);
    let mix = |mask: u32| (((top.rgb() & mask) * share + (bottom & mask) * (256 - share)) >> 8) & mask;
    mix(0xff00ff) | mix(0x00ff00)
}
