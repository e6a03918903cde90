//! Opening a link, and making one to what is on screen.

use anyhow::{Context, Result, bail};
use life_core::files::{Format, ReadOptions};
use life_core::library::named;
use life_core::soups::Soup;
use life_core::{Pattern, parse_count};
use life_picture::numbers::{cells, readable};

use super::Editor;
use crate::buffer::LimitedBuffer;
use crate::event::Event;
use crate::flags::worded;
use crate::model::document::FileRef;
use crate::model::portable::{Portable, pattern_to_text};
use crate::model::rule_finder::RuleFinder;
use crate::model::staging::{Link, Staging, Tracking, is_on};
use crate::work::questions::Lifespan;
use crate::work::tasks::TaskKind;

/// A pattern whose RLE is longer goes into a link as macrocell.
const MAX_RLE_BYTES: usize = 512 << 10;

impl Editor {
    pub(crate) fn open_link(&mut self, link: Link) {
        self.forget_message();
        let is_first = self.shown().is_blank() && !self.document.can_undo();
        let words = link.clone();
        self.in_turn(|editor| {
            let (mut options, rules, again) = (editor.read_options(), editor.rules.clone(), words.clone());
            editor.open(FileRef::default(), move |monitor| {
                options.limits.monitor = monitor;
                load(&words, &rules, options).context("cannot open the link")
            });
            editor.retry = Some(Box::new(|editor| editor.open_link(again)));
        });
        self.in_turn(move |editor| {
            if !editor.has_failed() && editor.proposed.is_none() {
                if is_first {
                    editor.document.forget_undos();
                }
                editor.start_as(link);
            }
        });
    }

    fn start_as(&mut self, mut link: Link) {
        let is_set = |key: &str| link.get(key).map(|value| is_on(value));
        self.is_exhibit = is_set("embed") == Some(true);
        self.pause();
        let mut staging = if is_set("script") == Some(false) { Staging::default() } else { self.script() };
        (self.playback.speed, self.options.keep_fitted) = Default::default();
        let first = self.document.now.first_generation();
        let outcome = staging.read(&link).and_then(|()| match &staging.loops_at {
            Some(end) if end <= first && link.contains_key("loop") => {
                bail!("cannot loop at generation {end}, since the pattern starts at {first}")
            }
            _ => Ok(()),
        });
        if self.is_exhibit && !link.contains_key("camera") && staging.centre == [None, None] {
            staging.tracking.get_or_insert(Tracking::FollowAnyShip);
        }
        let generation = link.remove("generation").unwrap_or_default();
        link.retain(|key, _| key == "pattern" || key == "rule");
        self.linked = Some((self.shown().id, link));
        if generation.trim().eq_ignore_ascii_case("stable") {
            let question = Lifespan(Portable(self.pattern().clone()));
            self.ask(
                || Ok(question),
                move |editor, Portable(lifespan)| {
                    editor.go_to(lifespan);
                    editor.stage(staging);
                },
            );
        } else {
            match parse_count(generation.trim()).context("cannot read the link's generation") {
                _ if generation.trim().is_empty() => {}
                Ok(_) => self.go_to_text(&generation),
                Err(error) => self.complain(error),
            }
            self.stage(Staging { runs: staging.runs && !self.has_failed(), ..staging });
        }
        outcome.unwrap_or_else(|error| self.complain(error));
    }

    /// The link gives the last edit before the generation on screen, so whoever opens it can go back to there. Floating
    /// cells are such an edit.
    pub(crate) fn make_link(&mut self) {
        self.forget_message();
        self.in_turn(|editor| {
            let origin = editor.floating.is_none().then(|| editor.document.now.origin().clone());
            let (mut link, shown, as_seen) =
                (editor.staging_in_words(false), editor.shown().generation(), editor.as_seen());
            if origin.as_ref().is_some_and(|origin| origin.generation() != shown) {
                link.insert("generation".into(), shown.to_string());
            }
            let opened =
                editor.linked.clone().filter(|(id, _)| origin.as_ref().is_some_and(|it| it.id == *id));
            // Later commands wait for the link, but a run or a jump goes on.
            editor.tasks.start(TaskKind::Change, "Making a link", move |_| {
                if let Some((_, words)) = opened {
                    link.extend(words);
                } else {
                    let pattern = origin.map_or_else(as_seen, |origin| Ok(origin.pattern.clone()))?;
                    link.insert("pattern".into(), words_for(&pattern)?);
                }
                Ok(Box::new(move |editor| editor.events.push(Event::Link(link))))
            });
        });
    }
}

/// The pattern and its warnings, as `life run PATTERN --rule RULE` would load them.
fn load(link: &Link, rules: &RuleFinder, mut options: ReadOptions) -> Result<(Pattern, Vec<String>)> {
    options.rule = link.get("rule").map(|rule| rules.find(rule.trim())).transpose()?;
    let (text, rule) = (link.get("pattern").map_or("", String::as_str), options.rule.clone());
    let word = text.trim();
    let whole = if word.is_empty() {
        Pattern::default()
    } else if let Some(size) = word.strip_prefix("soup:") {
        soup(size)?.with_max_memory(options.limits.max_memory).pattern()?
    } else if let Some(loaded) = rules.resolve(text, options.clone()).or_else(|| {
        // No file's name could be meant here.
        word.contains(['!', '$']).then(|| rules.read(text.as_bytes(), options))
    }) {
        return loaded.map(|loaded| (loaded.pattern, worded(&loaded.warnings)));
    } else {
        bail!(
            "{:?} is not a built-in pattern, an apgcode, soup:WxH or RLE{}",
            String::from_iter(word.chars().take(60)),
            rules.guess(word)
        );
    };
    let kept = rule.map_or(Ok(whole.clone()), |rule| whole.clone().with_rule(rule).cropped_to_grid())?;
    let lost = whole.population() - kept.population();
    Ok((
        kept,
        Vec::from_iter(
            (!lost.is_zero()).then(|| format!("{} fell outside the grid", cells(&lost, readable))),
        ),
    ))
}

fn soup(size: &str) -> Result<Soup> {
    let side = |text| parse_count(text).ok()?.to_u64().filter(|&side| side > 0);
    let sides = size.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    sides
        .map(|(width, height)| Soup::new(width, height))
        .context("a soup needs a width and a height, as in soup:64x48")
}

/// The name of a built-in pattern that is unchanged, or else the text of a file.
fn words_for(pattern: &Pattern) -> Result<String> {
    let mut rle = LimitedBuffer::new(MAX_RLE_BYTES);
    if life_core::files::write(pattern, Format::Rle, &mut rle).is_err() {
        return pattern_to_text(pattern).context("the pattern is too large to share");
    }
    let rle = String::from_utf8(rle.into_bytes())?;
    let is_builtin =
        |name: &&str| named(name).is_some_and(|known| known.to_rle().is_ok_and(|known| known == rle));
    Ok(pattern.name().filter(is_builtin).map(str::to_owned).unwrap_or(rle))
}
