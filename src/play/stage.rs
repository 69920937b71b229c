//! A district as a player gets it: only what play needs, with no notes, properties or objects.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::UnpackError;
use super::packing::{pack, unpack};
use crate::district::{
    CELLS, District, Glyph, Grid, HazardTimes, Layout, Legend, Music, Note, Palette, Pos, Rgb,
    Rhythm, RhythmField, Rulebook, Rules, Stepped, TeamTile, Tenths, Tile, Timing,
};
use crate::sim::{CannotStart, Level};

/// The most characters of a name that are packed.
const MAX_NAME: usize = 60;
/// A packed time that is left out.
const NO_TIME: u8 = u8::MAX;

/// One version of a district, ready to be played, drawn and heard.
#[derive(Debug)]
pub struct Stage {
    pub name: String,
    pub palette: Palette,
    pub music: Music,
    pub glyphs: Grid<Glyph>,
    pub legend: Legend,
    pub level: Arc<Level>,
    packed: Vec<u8>,
}

/// Numbers are in their steps.
#[derive(Serialize, Deserialize)]
struct PackedStage<'a> {
    name: &'a str,
    palette: &'a [u8],
    root: &'a str,
    tempo: u16,
    timer: u16,
    enemy_speed: u16,
    /// In the order of [`Rules::TABLE`].
    rules: Vec<u16>,
    /// For each team tile that is used: its glyph, the glyph that it acts like and its mirror partner.
    team_glyphs: &'a str,
    team_colours: &'a [u8],
    /// Every tile, in reading order.
    glyphs: &'a str,
    /// The district's hazard times, and then the rhythm of each vent and laser in reading order.
    times: &'a [u8],
}

impl Stage {
    /// The stage that a district makes under a project's rules.
    pub fn new(district: &District, book: &Rulebook) -> Self {
        let mut stage = Self {
            name: district.name.clone(),
            palette: district.palette,
            music: district.music,
            glyphs: district.layout.glyphs(&book.legend),
            legend: book.legend.clone(),
            level: Arc::new(Level::new(district, book)),
            packed: Vec::new(),
        };
        stage.packed = stage.pack();
        stage
    }

    /// Like [`Self::new`], for a district that a run can start on.
    pub fn playable(district: &District, book: &Rulebook) -> Result<Arc<Self>, CannotStart> {
        let stage = Self::new(district, book);
        stage.level.spawn.ok_or(CannotStart::NoSpawn)?;
        Ok(Arc::new(stage))
    }

    /// Whether two names are the same, as far as packing keeps them.
    pub fn is_same_name(a: &str, b: &str) -> bool {
        a.chars().take(MAX_NAME).eq(b.chars().take(MAX_NAME))
    }

    /// Its bytes, which two stages share only if they look, sound and play alike.
    pub fn packed(&self) -> &[u8] {
        &self.packed
    }

    /// Reads the bytes of [`Self::packed`].
    pub fn unpack(bytes: &[u8]) -> Result<Self, UnpackError> {
        unpack::<PackedStage>(bytes)?
            .to_stage(bytes)
            .ok_or(UnpackError::Damaged)
    }

    /// The bytes of a campaign's stages.
    pub fn pack_all(stages: &[Arc<Self>]) -> Vec<u8> {
        pack(&stages.iter().map(|it| it.packed()).collect::<Vec<_>>())
    }

    /// Reads the bytes of [`Self::pack_all`].
    pub fn unpack_all(bytes: &[u8]) -> Result<Vec<Self>, UnpackError> {
        let mut stages = Vec::new();
        for stage in unpack::<Vec<&[u8]>>(bytes)? {
            stages.push(Self::unpack(stage)?);
        }
        Ok(stages)
    }

    /// A district and rules that make this stage again.
    pub fn to_district(&self) -> (District, Rulebook) {
        let level = &self.level;
        let mut layout = Layout::fold(&self.glyphs, &self.legend);
        layout.set_rhythms(&self.legend, |pos| self.rhythm(pos));
        let district = District {
            palette: self.palette,
            timer: level.timer,
            enemy_speed: level.enemy_speed,
            music: self.music,
            hazards: level.hazards,
            layout,
            ..District::solid(&self.name)
        };
        let book = Rulebook {
            legend: self.legend.clone(),
            rules: level.rules,
        };
        (district, book)
    }

    fn rhythm(&self, pos: Pos) -> Rhythm {
        self.level.rhythms.get(&pos).copied().unwrap_or_default()
    }

    fn pack(&self) -> Vec<u8> {
        let level = &self.level;
        let glyphs: String = self.glyphs.iter().map(|(_, glyph)| glyph.0).collect();
        let is_used = |tile: &&TeamTile| glyphs.contains([tile.glyph.0, tile.mirror.0]);
        let team = self.legend.team().iter().filter(is_used);
        let team_glyphs = |tile: &TeamTile| [tile.glyph, tile.acts_like.glyph(), tile.mirror];

        let own = Timing::all().map(|(_, timing)| level.hazards.own(timing));
        let rhythms = Pos::all()
            .filter(|&pos| level.tiles[pos].takes_rhythm())
            .flat_map(|pos| RhythmField::ALL.map(|field| self.rhythm(pos).get(field)));
        let times = own.chain(rhythms);
        let times = times.map(|time| time.map_or(NO_TIME, |time| time.steps() as u8));
        pack(&PackedStage {
            name: &self.name.chars().take(MAX_NAME).collect::<String>(),
            palette: self.palette.colours().map(|it| it.0).as_flattened(),
            root: &self.music.root.to_string(),
            tempo: self.music.tempo.steps(),
            timer: level.timer.steps(),
            enemy_speed: level.enemy_speed.steps(),
            rules: level.rules.to_steps(),
            team_glyphs: &(team.clone().flat_map(team_glyphs))
                .map(|glyph| glyph.0)
                .collect::<String>(),
            team_colours: &team.flat_map(|tile| tile.colour.0).collect::<Vec<_>>(),
            glyphs: &glyphs,
            times: &times.collect::<Vec<_>>(),
        })
    }
}

impl PackedStage<'_> {
    fn to_stage(&self, bytes: &[u8]) -> Option<Stage> {
        let legend = self.legend()?;
        let listed: Vec<Glyph> = self.glyphs.chars().map(Glyph).collect();
        if listed.len() != CELLS || !listed.iter().all(|&glyph| legend.knows(glyph)) {
            return None;
        }
        let glyphs = Grid::from_fn(|pos| listed[pos.index()]);
        let level = self.level(Grid::from_fn(|pos| legend.tile(glyphs[pos])))?;
        let colours: [[u8; 3]; 4] = self.palette.as_chunks().0.try_into().ok()?;
        Some(Stage {
            name: self.name.to_owned(),
            palette: Palette::from_colours(colours.map(Rgb)),
            music: Music {
                root: Note::from_ascii(self.root.as_bytes())?,
                tempo: Stepped::from_steps(self.tempo),
            },
            glyphs,
            legend,
            level: Arc::new(level),
            packed: bytes.to_vec(),
        })
    }

    fn legend(&self) -> Option<Legend> {
        let mut glyphs = self.team_glyphs.chars().map(Glyph);
        let colours = self.team_colours.as_chunks().0;
        let mut team = Vec::new();
        for &colour in colours.iter().take(Legend::MAX_TEAM_TILES) {
            team.push(TeamTile {
                glyph: glyphs.next()?,
                acts_like: Tile::from_glyph(glyphs.next()?)?,
                mirror: glyphs.next()?,
                name: String::new(),
                colour: Rgb(colour),
            });
        }
        Legend::new(team).ok()
    }

    fn level(&self, tiles: Grid<Tile>) -> Option<Level> {
        let time = |&steps: &u8| (steps != NO_TIME).then(|| Tenths::from_steps(steps.into()));
        let mut times = self.times.iter().map(time);
        let mut hazards = HazardTimes::default();
        for (_, timing) in Timing::all() {
            if let Some(own) = times.next()? {
                hazards.set_steps(timing, own);
            }
        }
        let mut rhythms = BTreeMap::new();
        for pos in Pos::all().filter(|&pos| tiles[pos].takes_rhythm()) {
            let mut rhythm = Rhythm::NONE;
            for field in RhythmField::ALL {
                rhythm = rhythm.with(field, times.next()?);
            }
            if rhythm != Rhythm::NONE {
                rhythms.insert(pos, rhythm);
            }
        }
        Some(Level::from_tiles(
            tiles,
            rhythms,
            Rules::from_steps(&self.rules),
            hazards,
            Stepped::from_steps(self.timer),
            Stepped::from_steps(self.enemy_speed),
        ))
    }
}
