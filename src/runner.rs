//! The threads and the clock that the editor gets in a terminal and behind the server.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::{Duration, Instant};

use life_editor::{Job, Priority, Runner};

use crate::cli::exhaustion::spawn;

/// Tells the face, from any thread, to tick the editor soon.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// One thread simulates, and each other job gets its own, so that one that is stuck holds up none.
pub struct ThreadRunner {
    context: JobContext,
    background: Sender<Job>,
    /// Holds a token if a slice has ended since the last wait.
    slice_ended: Receiver<()>,
}

#[derive(Clone)]
struct JobContext {
    started: Instant,
    slice_ended: SyncSender<()>,
    wake: Waker,
}

impl ThreadRunner {
    pub fn new(wake: Waker) -> Self {
        let ((background, jobs), (sender, slice_ended)) = (mpsc::channel(), mpsc::sync_channel(1));
        let context = JobContext { started: Instant::now(), slice_ended: sender, wake };
        let simulating = context.clone();
        spawn(move || {
            // When cores are short, drawing comes first. Only on Linux does this leave other threads alone.
            #[cfg(target_os = "linux")]
            rustix::process::nice(10).ok();
            jobs.iter().for_each(|job| simulating.run(job));
        });
        Self { context, background, slice_ended }
    }
}

impl Runner for ThreadRunner {
    fn now(&self) -> Duration {
        self.context.started.elapsed()
    }

    fn start(&self, job: Job) {
        if job.priority() == Priority::Background {
            self.background.send(job).ok();
        } else {
            let context = self.context.clone();
            spawn(move || context.run(job));
        }
    }

    fn wait(&self, deadline: Duration) -> bool {
        deadline.checked_sub(self.now()).is_some_and(|left| self.slice_ended.recv_timeout(left).is_ok())
    }
}

impl JobContext {
    fn run(&self, job: Job) {
        let mut rest = Some(job);
        while let Some(job) = rest {
            // A panic drops the job, which the editor notices and reports.
            rest =
                catch_unwind(AssertUnwindSafe(|| job.run_slice(&|| self.started.elapsed()))).unwrap_or(None);
            self.slice_ended.try_send(()).ok();
            (self.wake)();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, Cursor};
    use std::rc::Rc;

    use life_editor::{Action, Command, Editor, page};

    use super::*;

    /// An editor, and what `probe` returns on each thread that wakes it.
    fn start<T: Send + 'static>(probe: fn() -> T) -> (Editor, Receiver<T>) {
        let (sender, woken) = mpsc::channel();
        let runner = Rc::new(ThreadRunner::new(Arc::new(move || drop(sender.send(probe())))));
        (
            Editor::new(
                "3o!".parse().unwrap(),
                Default::default(),
                Default::default(),
                &page::SCREEN,
                0,
                runner,
            ),
            woken,
        )
    }

    fn settle(editor: &mut Editor, woken: &Receiver<()>) {
        while editor.status().busy.is_some() {
            woken.recv_timeout(Duration::from_secs(60)).expect("the editor is stuck");
            editor.tick();
        }
    }

    #[test]
    fn a_stuck_job_holds_up_no_other() {
        let ((mut editor, woken), (entered, has_entered)) = (start(|| ()), mpsc::channel());
        let (_gate, wait) = mpsc::channel::<()>();
        let wait = Arc::new(std::sync::Mutex::new(wait));
        editor.open_file("pipe".into(), None, move || {
            entered.send(()).ok();
            wait.lock().unwrap().recv().ok();
            Ok(Cursor::new(""))
        });
        has_entered.recv().unwrap();
        for action in [Action::Cancel, Action::RotateClockwise, Action::Step] {
            editor.apply(Command::Do(action));
        }
        settle(&mut editor, &woken);
        assert!(editor.is_unsaved() && editor.status().generation == "1");
    }

    #[test]
    fn a_panic_becomes_a_message() {
        let (mut editor, woken) = start(|| ());
        editor.open_file("any".into(), None, || -> io::Result<io::Empty> { panic!("on purpose") });
        settle(&mut editor, &woken);
        assert_eq!(editor.status().notice.unwrap().text, "Opening failed because of a bug");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn the_simulation_gives_way_to_drawing() {
        let niceness = || rustix::process::getpriority_process(None).unwrap();
        let (mut editor, woken) = start(niceness);
        editor.apply(Command::Do(Action::Step));
        assert_eq!(woken.recv().unwrap(), (niceness() + 10).min(19));
    }
}
