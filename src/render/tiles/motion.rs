//! How tiles move: they slide, strike, and spring back to rest.

use super::TileStyle;
use super::layout::Layout;
use super::sprite::Sprite;
use crate::render::{Pixel, ease_out};
use crate::tiles::{Board, Cell, Event};
use std::f64::consts::PI;
use three_d::{InnerSpace, VectorSpace, Zero, vec2};

pub(super) const SLIDE_MS: f64 = 100.0;
pub(super) const SETTLE_MS: f64 = 340.0;
/// How far a card leans into its move, in radians.
const LEAN: f64 = 0.1;

/// A swing that has died away when `t` reaches 1.
fn spring(t: f64, phase: f64) -> f64 {
    (2.5 * PI * t + phase).sin() * (1.0 - t).powi(2)
}

/// The direction in which a tile slid to `cell`, or to any cell. Zero if none did.
fn heading(events: &[Event<TileStyle>], cell: Option<Cell>, layout: &Layout) -> Pixel {
    let of = |event: &Event<TileStyle>| match *event {
        Event::Slide { from, to, .. } if from != to && cell.is_none_or(|cell| cell == to) => {
            Some((layout.place(to) - layout.place(from)).normalize())
        }
        _ => None,
    };
    events.iter().find_map(of).unwrap_or(Pixel::zero())
}

/// A scale of `along` in the direction `way`, and of `across` at right angles to it.
fn stretch(way: Pixel, along: f64, across: f64) -> Pixel {
    vec2(across, across) + vec2(way.x * way.x, way.y * way.y) * (along - across)
}

/// The tiles at `t`, from 0 to 1, through the slide.
pub(super) fn sliding<'a>(events: &'a [Event<TileStyle>], t: f64, layout: &Layout) -> Vec<Sprite<'a>> {
    // They arrive with speed left, so that a merge is a collision.
    let (travelled, swell) = (t * (1.5 - 0.5 * t), (PI * t).sin());
    let mut sprites: Vec<Sprite> = Vec::new();
    for event in events {
        let (mut sprite, from) = match event {
            Event::Slide { from, to, value } => (Sprite::resting(value, *to, layout), layout.place(*from)),
            // A new card is dealt from beyond the edge of the board.
            Event::Spawn { at, value } if is_dealt(events, layout) => (
                Sprite { opacity: t, ..Sprite::resting(value, *at, layout) },
                layout.place(*at) - heading(events, None, layout) * 0.7 * layout.pitch,
            ),
            _ => continue,
        };
        if from != sprite.rect.centre {
            let way = (sprite.rect.centre - from).normalize();
            sprite.rect.centre = from.lerp(sprite.rect.centre, travelled);
            if layout.has_cards {
                let (sin, cos) = (LEAN * swell * (way.x + 0.4 * way.y)).sin_cos();
                sprite.rect.axis = vec2(cos, sin);
            } else {
                sprite.scale = stretch(way, 1.0 + 0.08 * swell, 1.0 - 0.05 * swell);
            }
        }
        for below in &mut sprites {
            let apart = (below.rect.centre - sprite.rect.centre).magnitude() / layout.pitch;
            below.label_opacity = below.label_opacity.min(apart * 4.0 - 2.5).max(0.0);
        }
        sprites.push(sprite);
    }
    sprites
}

/// The tiles at `t`, from 0 to 1, after the slide. Those that merged come last, since they swell over the others.
pub(super) fn settling<'a>(
    board: &'a Board<Option<TileStyle>>,
    events: &[Event<TileStyle>],
    t: f64,
    layout: &Layout,
) -> Vec<Sprite<'a>> {
    let (mut sprites, mut merged) = (Vec::new(), Vec::new());
    for (cell, style) in board.size().cells().filter_map(|cell| Some((cell, board[cell].as_ref()?))) {
        let mut sprite = Sprite::resting(style, cell, layout);
        let way = heading(events, Some(cell), layout);
        let mut shift = way * 0.05;
        let mut has_merged = false;
        for event in events {
            match event {
                Event::Merge { at, .. } if *at == cell => {
                    let strength = 0.2 + 0.12 * style.heat;
                    sprite.scale = stretch(way, 1.0 + strength * spring(t, -0.7), 1.0 + strength * spring(t, 0.25));
                    sprite.flash = (0.18 + 0.25 * style.heat) * (1.0 - t).powi(5);
                    has_merged = true;
                }
                // A merge shoves the tiles round it, and a hot one shoves harder.
                Event::Merge { at, value } => {
                    let away = (layout.place(cell) - layout.place(*at)) / layout.pitch;
                    shift += away * (0.02 + 0.09 * value.heat) / away.magnitude2().powi(2);
                }
                Event::Spawn { at, .. } if *at == cell && !is_dealt(events, layout) => {
                    let grown = ease_out((2.0 * t).min(1.0));
                    sprite.scale *= 0.3 + 0.7 * grown;
                    sprite.opacity = (2.0 * grown).min(1.0);
                }
                _ => {}
            }
        }
        sprite.rect.centre += shift * layout.pitch * spring((1.6 * t).min(1.0), 0.0);
        if has_merged { &mut merged } else { &mut sprites }.push(sprite);
    }
    sprites.append(&mut merged);
    sprites
}

/// Whether the new tile slides in with the others, instead of growing in its cell.
fn is_dealt(events: &[Event<TileStyle>], layout: &Layout) -> bool {
    layout.has_cards && !heading(events, None, layout).is_zero()
}
