//! The patterns that have names: picking one, and loading it.

use anyhow::{Result, anyhow};
use life_core::Monitor;
use life_core::files::Loaded;
use life_core::library::Library;

use super::Editor;
use crate::event::Event;
use crate::model::picker::Picker;
use crate::model::rule_finder::RuleFinder;
use crate::work::tasks::TaskKind;

impl Editor {
    /// Sets the library that names are looked up in. A page can have any pattern in its folders.
    pub fn find_patterns_in(&mut self, library: Library) {
        self.rules.library = library;
    }

    /// The library, for one job.
    pub(super) fn library(&self) -> Library {
        self.rules.library.afresh()
    }

    /// The patterns to pick from. Those of the user's folders are there only after [`browse`](Self::browse).
    pub fn picker(&self) -> &Picker {
        self.picker.get_or_init(Picker::default)
    }

    /// Looks at the user's folders in a job. [`Event::Picker`] follows if that changes the picker.
    pub fn browse(&mut self) {
        let (library, mut limits) = (self.library(), self.settings.limits.clone());
        if library.folders().is_empty() || self.tasks.is_running(TaskKind::Inquiry) {
            return;
        }
        let list = move |monitor| {
            limits.monitor = monitor;
            Ok(Picker::with_files(library.list(&limits)?))
        };
        self.start_task(TaskKind::Inquiry, "Reading your patterns", list, |editor, picker| {
            if *editor.picker() != picker {
                editor.picker = picker.into();
                editor.events.push(Event::Picker);
            }
        });
    }

    /// A function, for a job, that loads a pattern by its name.
    pub(super) fn name_reader(
        &self,
        library: Library,
    ) -> impl FnOnce(&str, Monitor) -> Result<Loaded> + Send + use<> {
        let (mut options, rules) = (self.read_options(), RuleFinder { library, ..self.rules.clone() });
        move |name, monitor| {
            options.limits.monitor = monitor;
            let unknown = || Err(anyhow!("no pattern is called {name:?}{}", rules.guess(name)));
            rules.resolve(name, options).unwrap_or_else(unknown)
        }
    }
}
