//! Telling a paste from typing where the terminal does not mark it.
//!
//! On Windows, crossterm reads the console's key records, and a paste arrives as keys. Each letter of an RLE
//! would then be a command. But nobody types as fast as a paste arrives.

use std::io;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers};

/// Shorter than the time between the repeats of a key that is held down.
const TYPING_GAP: Duration = Duration::from_millis(10);
/// A long paste may come in pieces.
const PASTE_GAP: Duration = Duration::from_millis(100);
/// Two keys can be struck together by accident.
const SHORTEST_PASTE: usize = 3;

/// Returns the event `first` and those that follow it closely, with a burst of text as one paste. `next`
/// waits for another event, for at most the time given.
pub fn gather(
    first: Event,
    mut next: impl FnMut(Duration) -> io::Result<Option<Event>>,
) -> io::Result<Vec<Event>> {
    let Some(character) = typed(&first) else { return Ok(vec![first]) };
    let (mut text, mut length, mut events) = (String::from(character), 1, vec![first]);
    while let Some(event) = next(if length < SHORTEST_PASTE { TYPING_GAP } else { PASTE_GAP })? {
        if let Some(character) = typed(&event) {
            text.push(character);
            length += 1;
            if length < SHORTEST_PASTE {
                events.push(event);
            } else {
                events.retain(|event| !event.is_key_press());
            }
        } else if !event.is_key_release() {
            // Ctrl-C and the like end a burst. A mouse that moves must not, or the rest could pass for keys.
            let ends_burst = event.is_key() || length < SHORTEST_PASTE;
            if ends_burst {
                return Ok(with_paste(text, length, events).into_iter().chain([event]).collect());
            }
            events.push(event);
        }
    }
    Ok(with_paste(text, length, events))
}

fn with_paste(text: String, length: usize, mut events: Vec<Event>) -> Vec<Event> {
    if length >= SHORTEST_PASTE {
        events.insert(0, Event::Paste(text));
    }
    events
}

/// The character, if `event` is a key that text can hold.
fn typed(event: &Event) -> Option<char> {
    let key = event.as_key_press_event()?;
    // AltGr is reported as Ctrl with Alt.
    let is_plain = key.modifiers.contains(KeyModifiers::CONTROL) == key.modifiers.contains(KeyModifiers::ALT);
    match key.code {
        KeyCode::Char(character) if is_plain => Some(character),
        // A line feed is reported as Ctrl with Enter.
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use crossterm::event::{KeyEvent, KeyEventKind};

    use super::*;

    fn press(character: char) -> Event {
        Event::Key(if character == '\n' { KeyCode::Enter } else { KeyCode::Char(character) }.into())
    }

    /// Presses and releases, as Windows reports them, each press so many milliseconds after the last key.
    fn keys(text: &str, pause: u64) -> Vec<(u64, Event)> {
        let release = |character| {
            Event::Key(KeyEvent { kind: KeyEventKind::Release, ..press(character).as_key_event().unwrap() })
        };
        text.chars().flat_map(|character| [(pause, press(character)), (0, release(character))]).collect()
    }

    fn gathered(parts: &[Vec<(u64, Event)>]) -> Vec<Event> {
        let (mut queue, mut events) = (VecDeque::from(parts.concat()), Vec::new());
        while let Some((_, first)) = queue.pop_front() {
            let next = |patience| {
                let arrived = queue.pop_front_if(|(pause, _)| Duration::from_millis(*pause) <= patience);
                Ok(arrived.map(|(_, event)| event))
            };
            events.extend(gather(first, next).unwrap());
        }
        events
    }

    #[test]
    fn typing_and_held_keys_stay_keys() {
        assert_eq!(gathered(&[keys("g10\n", 80)]), ['g', '1', '0', '\n'].map(press));
        assert_eq!(gathered(&[keys("     ", 30)]), [' '; 5].map(press));
        assert_eq!(gathered(&[keys("qy", 0)]), ['q', 'y'].map(press));
    }

    #[test]
    fn a_burst_is_one_paste_despite_pauses_and_other_events() {
        let (quit, resize) =
            (Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)), Event::Resize(9, 9));
        let parts = [
            keys("x = 3, y = 1\n", 0),
            vec![(0, resize.clone())],
            keys("3", 60),
            keys("o!", 0),
            vec![(0, quit.clone())],
            keys("q", 500),
        ];
        assert_eq!(gathered(&parts), [Event::Paste("x = 3, y = 1\n3o!".into()), resize, quit, press('q')]);
    }
}
