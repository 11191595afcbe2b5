//! The sound card, which a thread of its own opens, keeps and closes.
//!
//! [`connect`] returns at once. miniaudio loads the system's sound library only then, so the
//! program builds and starts without one.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use super::mixer::SharedMixer;
use crate::error::{Error, Result};
use crate::term::silence_stderr;

/// Long enough for what has been cut short to fade, and to be heard doing so.
const LAST_SAMPLES_TIME: Duration = Duration::from_millis(40);

/// Wakes the main thread.
pub type Wake = Box<dyn Fn() + Send>;

pub struct Connection {
    /// Dropping it closes the device.
    pub keep_open: Sender<()>,
    /// Tells why the device could not be opened. Its other end goes when the thread does.
    pub failure: Receiver<Error>,
}

#[cfg(test)]
impl Connection {
    pub fn to_nothing() -> Self {
        let ((keep_open, _), (_, failure)) = (mpsc::channel(), mpsc::channel());
        Self { keep_open, failure }
    }
}

pub fn connect(mixer: SharedMixer, wake: Wake) -> Connection {
    // ALSA and PulseAudio complain there, which would be over the game.
    silence_stderr();
    let (keep_open, closing) = mpsc::channel();
    let (report, failure) = mpsc::channel();
    let own_report = report.clone();
    let serve = move || match open(mixer) {
        Ok(_device) => {
            let _ = closing.recv();
            thread::sleep(LAST_SAMPLES_TIME);
        }
        Err(error) => {
            let _ = own_report.send(error);
            wake();
        }
    };
    if let Err(error) = thread::Builder::new().name("sound".into()).spawn(serve) {
        let _ = report.send(Error::new(error));
    }
    Connection { keep_open, failure }
}

/// It plays for as long as the result is kept.
#[cfg(has_sound)]
fn open(mixer: SharedMixer) -> Result<impl Sized> {
    use maudio::audio::sample_rate::SampleRate;
    use maudio::backend::Backend::{Alsa, CoreAudio, DSound, PulseAudio, Wasapi};
    use maudio::context::ContextBuilder;
    use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

    // A device keeps three periods in hand, and PulseAudio one. With less a busy machine leaves
    // gaps, which click, and with more a sound comes over 30 ms after its key.
    let period_ms = |backend| if matches!(backend, PulseAudio) { 12 } else { 7 };
    let open_with = |backend| -> maudio::MaResult<_> {
        let mixer = mixer.clone();
        let context = ContextBuilder::new()
            .preferred_backends([backend])
            .build()?;
        let mut device = DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(1)
            .sample_rate(SampleRate::Sr48000)
            .period_size_millis(period_ms(backend))
            .fixed_callback_size(false)
            .with_callback(move |_, samples| mixer.lock().fill(samples))?;
        device.device_start()?;
        Ok((device, context))
    };
    // Left to itself, miniaudio ends with a device that plays nothing, and calls that success.
    let mut backends = [Wasapi, DSound, CoreAudio, PulseAudio, Alsa].into_iter();
    let opened = backends.find_map(|backend| open_with(backend).ok());
    opened.ok_or_else(|| Error::new("there is neither a sound card nor a sound server"))
}

#[cfg(not(has_sound))]
fn open(_: SharedMixer) -> Result<()> {
    Err(Error::new(if cfg!(windows) {
        "this build has none. Take the one for MSVC"
    } else {
        "this build has none. On Linux, take the one for glibc"
    }))
}
