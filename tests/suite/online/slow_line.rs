//! A line between a guest and its host that is slow, or loses what the host says.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

pub struct SlowLine {
    pub address: String,
    /// While it is set, a guest gets the host's handshake and nothing more.
    pub is_lossy: Arc<AtomicBool>,
}

impl SlowLine {
    pub fn to(host: &str, bits_per_second: u32) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let line =
            Self { address: listener.local_addr().unwrap().to_string(), is_lossy: Arc::default() };
        let (host, is_lossy) = (host.to_owned(), Arc::clone(&line.is_lossy));
        thread::spawn(move || {
            for guest in listener.incoming().flatten() {
                let Ok(host) = TcpStream::connect(&host) else { continue };
                // A real line holds about this much. Loopback would take megabytes at once.
                socket2::SockRef::from(&host).set_recv_buffer_size(64 << 10).unwrap();
                let reads = if is_lossy.load(Relaxed) { 1 } else { usize::MAX };
                carry(
                    guest.try_clone().unwrap(),
                    host.try_clone().unwrap(),
                    bits_per_second,
                    usize::MAX,
                );
                carry(host, guest, bits_per_second, reads);
            }
        });
        line
    }
}

/// Passes on so many `reads`, and drops the rest.
fn carry(mut from: TcpStream, mut to: TcpStream, bits_per_second: u32, reads: usize) {
    thread::spawn(move || {
        let mut buffer = [0; 8 << 10];
        for read in 0.. {
            let Ok(length @ 1..) = from.read(&mut buffer) else { break };
            thread::sleep(Duration::from_secs(8 * length as u64) / bits_per_second);
            if read < reads && to.write_all(&buffer[..length]).is_err() {
                break;
            }
        }
        let _ = to.shutdown(Shutdown::Both);
    });
}
