//! A folder of districts, and its `project.ron`.

use std::path::{Path, PathBuf};

use super::disk;
use super::splice::{Block, literal, splice};
use super::tree::{Node, Syntax};
use super::{Diagnostic, Dialect, FileError, GlyphMap, Profile, TargetCurve, extension};

use crate::district::{Glyph, Legend, Rule, Rulebook, Rules, TeamTile, Tile};

/// What a `project.ron` says: the rules and tiles of its districts, and how they are exported.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Project {
    pub book: Rulebook,
    pub profile: Profile,
    /// What the cells of imported mazes are. Unlike the profile's legend, it changes no export.
    pub import_legend: GlyphMap,
    pub target: TargetCurve,
}

impl Project {
    /// The file's name, in any letter case.
    pub const FILE: &str = "project.ron";

    /// The folder, inside a project's, that holds its districts' variants.
    pub const VARIANTS: &str = "variants";

    /// Whether a path names a project's file.
    pub fn is_file(path: &Path) -> bool {
        path.file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case(Self::FILE))
    }

    /// Refuses a name under which a district would take the place of the project's rules.
    pub fn refuse_as_district(path: &Path) -> Result<(), FileError> {
        let diagnostic = || {
            Diagnostic::new("this name is kept for the project's rules; choose another")
                .in_file(path)
        };
        if Self::is_file(path) {
            Err(diagnostic())
        } else {
            Ok(())
        }
    }

    /// Where a folder's `project.ron` is, or would be.
    pub fn path_in(folder: &Path) -> Result<PathBuf, FileError> {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let names = entries.map(|entry| entry.file_name());
        let mut names: Vec<_> = names
            .filter(|name| name.eq_ignore_ascii_case(Self::FILE))
            .collect();
        names.sort();
        match &names[..] {
            [] => Ok(folder.join(Self::FILE)),
            [only] => Ok(folder.join(only)),
            [first, second, ..] => {
                let cause = format!("{} is the project's file too; keep one", second.display());
                Err(Diagnostic::new(cause).in_file(&folder.join(first)))
            }
        }
    }

    /// Reads a project's file.
    pub fn open(file: &Path) -> Result<Self, FileError> {
        Self::read(&disk::read(file)?.text).map_err(|error| error.in_file(file))
    }

    /// A folder's project, if it has a `project.ron`.
    pub fn in_folder(folder: &Path) -> Result<Option<Self>, FileError> {
        let path = Self::path_in(folder)?;
        disk::is_taken(&path).then(|| Self::open(&path)).transpose()
    }

    /// A folder's project, or the defaults if it has no `project.ron`.
    pub fn load(folder: &Path) -> Result<Self, FileError> {
        Ok(Self::in_folder(folder)?.unwrap_or_default())
    }

    /// The project that a folder's files belong to: its own, or one above it that exports or
    /// keeps its variants there.
    fn find(folder: &Path) -> Result<Option<Self>, FileError> {
        if let Some(own) = Self::in_folder(folder)? {
            return Ok(Some(own));
        }
        let Ok(folder) = folder.canonicalize() else {
            return Ok(None);
        };
        let owner = |home: &Path| {
            let project = Self::in_folder(home).ok()??;
            let is_its = |name: &str| {
                home.join(name)
                    .canonicalize()
                    .is_ok_and(|own| own == folder)
            };
            (is_its(&project.profile.folder) || is_its(Self::VARIANTS)).then_some(project)
        };
        Ok(folder.ancestors().skip(1).find_map(owner))
    }

    /// The project of the first of some files that has one, or else the defaults.
    pub fn of_files<const N: usize>(paths: [&Path; N]) -> Result<Self, FileError> {
        let found = paths
            .into_iter()
            .find_map(|path| Self::find(disk::folder_of(path)).transpose());
        found.unwrap_or_else(|| Ok(Self::default()))
    }

    /// The text of its file, keeping the comments and layout of `model`, an earlier one.
    pub fn rewrite(&self, model: Option<&str>) -> Result<String, Diagnostic> {
        let text = match model {
            Some(model) => splice(model, &Self::read(model)?.write(), &self.write())?,
            None => self.write(),
        };
        Self::read(&text).map_err(|error| Diagnostic::new(error.cause))?;
        Ok(text)
    }

    /// The changes that both `self` and `theirs` made to `base`, unless they clash.
    pub fn merge(&self, base: &Self, theirs: &Self) -> Option<Self> {
        fn pick<T: Clone + PartialEq>([ours, base, theirs]: [&T; 3]) -> Option<T> {
            if ours == base || ours == theirs {
                Some(theirs.clone())
            } else {
                (theirs == base).then(|| ours.clone())
            }
        }
        let all = [self, base, theirs];
        let mut rules = base.book.rules;
        for rule in Rules::TABLE {
            let values = all.map(|project| (rule.get)(&project.book.rules));
            (rule.set)(&mut rules, pick(values.each_ref())?).ok()?;
        }
        Some(Self {
            book: Rulebook {
                rules,
                legend: pick(all.map(|project| &project.book.legend))?,
            },
            profile: pick(all.map(|project| &project.profile))?,
            import_legend: pick(all.map(|project| &project.import_legend))?,
            target: pick(all.map(|project| &project.target))?,
        })
    }

    /// Reads the text of a project's file.
    pub fn read(source: &str) -> Result<Self, Diagnostic> {
        let root = Node::root(source, Syntax::Ron)?;
        root.check_version("version")?;
        let [_, rules, tiles, target, export, import_legend] = root.fields([
            "version",
            "rules",
            "tiles",
            "target",
            "export",
            "import_legend",
        ])?;
        let mut book = Rulebook::default();
        let keys: Vec<&str> = Rules::TABLE.iter().map(|rule| rule.key).collect();
        for entry in rules.map_or(Ok(Vec::new()), Node::entries)? {
            let rule = &Rules::TABLE[entry.among(&keys)?];
            (rule.set)(&mut book.rules, entry.value.get_as(rule.key)?)
                .map_err(|cause| entry.value.error(format!("{}: {cause}", rule.key)))?;
        }
        if let Some(tiles) = tiles {
            book.legend = read_legend(tiles)?;
        }
        let profile = export.map_or(Ok(Profile::default()), |export| {
            Profile::read(export, &book.legend)
        })?;
        let import_legend = import_legend.map_or(Ok(GlyphMap::default()), |list| {
            GlyphMap::read(list, &book.legend)
        })?;
        Ok(Self {
            book,
            profile,
            import_legend,
            target: target.map_or(Ok(TargetCurve::default()), |it| it.get_as("target"))?,
        })
    }

    /// The text of a fresh file, with only the rules that differ from the defaults.
    pub fn write(&self) -> String {
        let mut file = Block::default();
        file.field("version", 1);
        let value = |rule: &Rule, rules| format!("{:.*}", rule.scale.decimals(), (rule.get)(rules));
        let built_in = Rules::default();
        let changed = Rules::TABLE
            .iter()
            .filter(|rule| value(rule, &self.book.rules) != value(rule, &built_in));
        file.unless_empty(
            "rules",
            changed
                .map(|it| format!("{}: {}", it.key, value(it, &self.book.rules)))
                .collect(),
            "()",
        );
        let tile = |TeamTile {
                        glyph,
                        name,
                        colour,
                        acts_like,
                        mirror,
                    }: &TeamTile| {
            let [glyph, acts_like, mirror] =
                [*glyph, acts_like.glyph(), *mirror].map(|glyph| literal(&glyph));
            let (name, colour) = (literal(name), literal(colour));
            format!(
                "(glyph: {glyph}, name: {name}, colour: {colour}, acts_like: {acts_like}, mirror: {mirror})"
            )
        };
        file.unless_empty(
            "tiles",
            self.book.legend.team().iter().map(tile).collect(),
            "[]",
        );
        if !self.target.0.is_empty() {
            file.field("target", &self.target);
        }
        file.field("export", self.profile.write().within("()"));
        file.unless_empty("import_legend", self.import_legend.write(), "[]");
        format!("Project{}\n", file.within("()"))
    }

    /// The glyphs that the game uses.
    pub fn dialect(&self) -> Dialect<'_> {
        Dialect {
            legend: &self.book.legend,
            map: Some(&self.profile.legend).filter(|map| !map.0.is_empty()),
        }
    }

    /// The same project with another legend for the game, if one is given.
    pub(super) fn with_map(&self, map: Option<&GlyphMap>) -> Self {
        let mut project = self.clone();
        project.profile.legend = map.unwrap_or(&self.profile.legend).clone();
        project
    }
}

fn read_legend(list: Node) -> Result<Legend, Diagnostic> {
    let items = list.items()?;
    if let Some(extra) = items.get(Legend::MAX_TEAM_TILES) {
        return Err(extra.error(format!(
            "a project has at most {} tiles of its own",
            Legend::MAX_TEAM_TILES
        )));
    }
    let tile = |item: &Node| {
        let [glyph, name, colour, acts_like, mirror] =
            item.fields(["glyph", "name", "colour", "acts_like", "mirror"])?;
        let missing = |field| item.error(format!("`{field}` is missing"));
        let glyph: Glyph = glyph.ok_or_else(|| missing("glyph"))?.get_as("glyph")?;
        let acts_like = acts_like.ok_or_else(|| missing("acts_like"))?;
        Ok(TeamTile {
            glyph,
            name: name.ok_or_else(|| missing("name"))?.get_as("name")?,
            colour: colour.ok_or_else(|| missing("colour"))?.get_as("colour")?,
            acts_like: Tile::from_glyph(acts_like.get_as("acts_like")?)
                .ok_or_else(|| acts_like.error("acts_like must be the glyph of a built-in tile"))?,
            mirror: mirror.map_or(Ok(glyph), |mirror| mirror.get_as("mirror"))?,
        })
    };
    let team: Vec<TeamTile> = items.iter().map(tile).collect::<Result<_, Diagnostic>>()?;
    Legend::new(team.clone()).map_err(|error| {
        let culprit = team.iter().rposition(|tile| tile.glyph == error.glyph());
        culprit.map_or(list, |index| items[index]).error(error)
    })
}

/// A folder's `.ron` districts, in file-name order.
pub fn district_files(folder: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut files = disk::list(folder)?;
    files.retain(|path| {
        extension(path) == "ron" && !super::stem(path).starts_with('.') && !Project::is_file(path)
    });
    Ok(files)
}
