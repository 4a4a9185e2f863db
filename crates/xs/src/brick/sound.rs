//! The speaker, and what it played as a WAV file.

use std::io::Cursor;

use super::clock::Millis;

/// The length of a sixteenth note.
const BEAT: Millis = 200;

/// The silence at the end of each note.
const GAP: Millis = 15;

/// A recording shortens a longer silence to this.
const LONGEST_SILENCE: Millis = 10_000;

/// A recording ends here.
const LONGEST_RECORDING: Millis = 30 * 60 * 1000;

/// A whole number of samples a millisecond, and over twice the highest pitch.
const SAMPLE_RATE: u32 = 32_000;

#[derive(Clone, Copy, Debug)]
pub struct Note {
    /// Semitones above the lowest La, or [`Self::REST`].
    pub pitch: u8,
    /// In sixteenth notes.
    pub length: u8,
}

impl Note {
    pub const REST: u8 = 97;
}

struct Tone {
    pitch: u8,
    start: Millis,
    end: Millis,
}

#[derive(Default)]
pub struct Speaker {
    /// When the latest tune ends.
    silent_from: Millis,
    /// All that has sounded or is yet to.
    tones: Vec<Tone>,
}

impl Speaker {
    pub fn is_playing(&self, now: Millis) -> bool {
        now < self.silent_from
    }

    /// Starts a tune in place of whatever is playing.
    pub fn play(&mut self, tune: &[Note], now: Millis) {
        while self.tones.pop_if(|tone| tone.start >= now).is_some() {}
        if let Some(last) = self.tones.last_mut() {
            last.end = last.end.min(now);
        }
        self.silent_from = now;
        for note in tune.iter().filter(|note| note.length > 0) {
            let start = self.silent_from;
            self.silent_from += Millis::from(note.length) * BEAT;
            // Each tone lasts a millisecond or more, so later ones could not be in a recording.
            if note.pitch != Note::REST && (self.tones.len() as Millis) < LONGEST_RECORDING {
                self.tones.push(Tone { pitch: note.pitch, start, end: self.silent_from - GAP });
            }
        }
    }

    /// The recording, as the square wave that the brick's speaker makes. The last tune plays to its end.
    pub fn wav(&self) -> Result<Vec<u8>, hound::Error> {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut file = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec)?;
        let ends = std::iter::once(0).chain(self.tones.iter().map(|tone| tone.end));
        let samples = ends.zip(self.tones.iter().map(Some).chain([None])).flat_map(|(end, next)| {
            let silence = next.map_or(self.silent_from, |tone| tone.start).saturating_sub(end);
            std::iter::repeat_n(0, samples_in(silence.min(LONGEST_SILENCE)))
                .chain(next.into_iter().flat_map(Tone::samples))
        });
        for sample in samples.take(samples_in(LONGEST_RECORDING)) {
            writer.write_sample(sample)?;
        }
        writer.finalize()?;
        Ok(file.into_inner())
    }
}

impl Tone {
    fn samples(&self) -> impl Iterator<Item = i16> {
        const LOUDNESS: i16 = i16::MAX / 5;
        const LA4: f64 = 48.0;
        let hertz = 440.0 * ((f64::from(self.pitch) - LA4) / 12.0).exp2();
        (0..samples_in(self.end - self.start)).map(move |index| {
            let phase = (index as f64 * hertz / f64::from(SAMPLE_RATE)).fract();
            if phase < 0.5 { LOUDNESS } else { -LOUDNESS }
        })
    }
}

fn samples_in(duration: Millis) -> usize {
    (duration * Millis::from(SAMPLE_RATE / 1000)) as usize
}
