//! A router on a loopback address of its own, which speaks either protocol or both.

use std::collections::BTreeMap;
use std::env;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4, TcpListener, TcpStream, UdpSocket};
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::super::{Asking, Gateway};

const DESCRIPTION: &str = "<root><device><serviceList><service>\
    <serviceType>urn:schemas-upnp-org:service:WANIPConnection:1</serviceType>\
    <SCPDURL>/actions</SCPDURL><controlURL>/control</controlURL>\
    </service></serviceList></device></root>";
const ACTIONS: [(&str, &str); 2] = [
    (
        "AddPortMapping",
        "NewExternalPort NewProtocol NewInternalPort NewInternalClient NewLeaseDuration",
    ),
    ("DeletePortMapping", "NewExternalPort NewProtocol"),
];
const UNSUPPORTED_VERSION: u16 = 1;
const PORT_IN_USE: u16 = 718;

/// No address is used twice, since a thread that was left behind may still be asking there.
static NEXT_ADDRESS: AtomicU8 = AtomicU8::new(1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    NatPmp,
    Upnp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mapping {
    pub inside_port: u16,
    pub seconds: u32,
}

pub struct RouterState {
    /// To NAT-PMP it otherwise says that it has no such version, and to UPnP nothing.
    pub speaks: Vec<Protocol>,
    /// It answers nothing at all.
    pub is_dead: bool,
    pub outside_ip: Ipv4Addr,
    /// By the outside port.
    pub mappings: BTreeMap<u16, Mapping>,
    /// The error that it gives in this protocol when it is asked for a port.
    pub refusal: Option<(Protocol, u16)>,
    /// It answers a question with these bytes, whatever was asked.
    pub nonsense: Option<&'static str>,
}

pub struct MockRouter {
    state: Arc<Mutex<RouterState>>,
    search_target: SocketAddrV4,
    is_stopped: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

struct Sockets {
    nat_pmp: UdpSocket,
    search: UdpSocket,
    http: TcpListener,
}

impl Sockets {
    /// NAT-PMP has one port, so each router takes an address at which that is free.
    fn bind() -> (Self, Ipv4Addr) {
        let bind = |last| UdpSocket::bind((Ipv4Addr::new(127, 74, 60, last), natpmp::NATPMP_PORT));
        let (nat_pmp, last) = (0..255)
            .find_map(|_| {
                let last = NEXT_ADDRESS.fetch_add(1, Ordering::Relaxed);
                Some((bind(last).ok()?, last))
            })
            .unwrap();
        let ip = Ipv4Addr::new(127, 74, 60, last);
        let sockets = Self {
            nat_pmp,
            search: UdpSocket::bind((ip, 0)).unwrap(),
            http: TcpListener::bind((ip, 0)).unwrap(),
        };
        sockets.search.set_nonblocking(true).unwrap();
        sockets.http.set_nonblocking(true).unwrap();
        let pace = Some(Duration::from_millis(2));
        sockets.nat_pmp.set_read_timeout(pace).unwrap();
        (sockets, ip)
    }

    fn serve(&self, state: &Mutex<RouterState>) {
        let is_alive = || !state.lock().unwrap().is_dead;
        let speaks_upnp = || is_alive() && state.lock().unwrap().speaks.contains(&Protocol::Upnp);
        let mut packet = [0; 1500];
        if let Ok((_, from)) = self.nat_pmp.recv_from(&mut packet)
            && is_alive()
        {
            let answer = state.lock().unwrap().answer_nat_pmp(&packet);
            self.nat_pmp.send_to(&answer, from).unwrap();
        }
        if let Ok((_, from)) = self.search.recv_from(&mut packet)
            && speaks_upnp()
        {
            let http = self.http.local_addr().unwrap();
            let answer = format!("HTTP/1.1 200 OK\r\nLOCATION: http://{http}/root\r\n\r\n");
            self.search.send_to(answer.as_bytes(), from).unwrap();
        }
        if let Ok((mut stream, _)) = self.http.accept()
            && speaks_upnp()
        {
            let request = read_request(&stream);
            let body = state.lock().unwrap().answer_http(&request);
            let head = format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", body.len());
            // A client that has given up may be gone.
            let _ = stream.write_all((head + &body).as_bytes());
        }
    }
}

fn read_request(stream: &TcpStream) -> String {
    stream.set_nonblocking(false).unwrap();
    let (mut reader, mut request) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut request).unwrap_or(0) > "\r\n".len() {}
    let length = between(&request.to_lowercase(), "content-length: ", "\r");
    let _ = reader
        .take(length.unwrap_or(0))
        .read_to_string(&mut request);
    request
}

fn between<T: std::str::FromStr>(text: &str, before: &str, after: &str) -> Option<T> {
    text.split_once(before)?.1.split_once(after)?.0.parse().ok()
}

impl RouterState {
    fn is_free(&self, outside_port: u16, inside_port: u16) -> bool {
        let holder = self.mappings.get(&outside_port);
        holder.is_none_or(|it| it.inside_port == inside_port)
    }

    fn refusal_in(&self, protocol: Protocol) -> Option<u16> {
        self.refusal.filter(|it| it.0 == protocol).map(|it| it.1)
    }

    fn answer_nat_pmp(&mut self, packet: &[u8]) -> Vec<u8> {
        let head = |code: u16| [&[0, 128 + packet[1]], &code.to_be_bytes()[..], &[0; 4]].concat();
        if !self.speaks.contains(&Protocol::NatPmp) {
            return head(UNSUPPORTED_VERSION);
        } else if let Some(nonsense) = self.nonsense {
            return nonsense.into();
        } else if packet[1] == 0 {
            return [head(0), self.outside_ip.octets().into()].concat();
        } else if let Some(code) = self.refusal_in(Protocol::NatPmp) {
            return head(code);
        }
        assert_eq!(packet[1], 1, "only UDP is asked for");
        let port_at = |at: usize| u16::from_be_bytes([packet[at], packet[at + 1]]);
        let (inside_port, wanted) = (port_at(4), port_at(6));
        let seconds = u32::from_be_bytes(packet[8..12].try_into().unwrap());
        let outside = (wanted..)
            .find(|&it| self.is_free(it, inside_port))
            .unwrap();
        self.mappings.retain(|_, it| it.inside_port != inside_port);
        if seconds > 0 {
            self.mappings.insert(
                outside,
                Mapping {
                    inside_port,
                    seconds,
                },
            );
        }
        [
            &head(0),
            &packet[4..6],
            &outside.to_be_bytes(),
            &packet[8..12],
        ]
        .concat()
    }

    fn answer_http(&mut self, request: &str) -> String {
        if request.starts_with("GET /root") {
            return DESCRIPTION.into();
        } else if request.starts_with("GET /actions") {
            return list_of_actions();
        } else if let Some(nonsense) = self.nonsense {
            return nonsense.into();
        }
        let action: String = between(request, "WANIPConnection:1#", "\"").unwrap();
        let body = match self.perform(&action, request) {
            Ok(fields) => format!("<{action}Response>{fields}</{action}Response>"),
            Err(code) => format!(
                "<Fault><detail><UPnPError><errorCode>{code}</errorCode>\
                 <errorDescription>No</errorDescription></UPnPError></detail></Fault>"
            ),
        };
        format!("<Envelope><Body>{body}</Body></Envelope>")
    }

    fn perform(&mut self, action: &str, request: &str) -> Result<String, u16> {
        if action == "GetExternalIPAddress" {
            let ip = self.outside_ip;
            return Ok(format!("<NewExternalIPAddress>{ip}</NewExternalIPAddress>"));
        }
        assert!(request.contains("<NewProtocol>UDP<"));
        let outside = between(request, "<NewExternalPort>", "<").unwrap();
        if action == "DeletePortMapping" {
            self.mappings.remove(&outside);
            return Ok(String::new());
        }
        assert!(request.contains("<NewInternalClient>127."));
        let inside_port = between(request, "<NewInternalPort>", "<").unwrap();
        let seconds = between(request, "<NewLeaseDuration>", "<").unwrap();
        let clash = (!self.is_free(outside, inside_port)).then_some(PORT_IN_USE);
        if let Some(code) = self.refusal_in(Protocol::Upnp).or(clash) {
            return Err(code);
        }
        self.mappings.insert(
            outside,
            Mapping {
                inside_port,
                seconds,
            },
        );
        Ok(String::new())
    }
}

fn list_of_actions() -> String {
    let argument = |it| format!("<argument><name>{it}</name><direction>in</direction></argument>");
    let actions = ACTIONS.map(|(name, arguments)| {
        let arguments = String::from_iter(arguments.split(' ').map(argument));
        format!("<action><name>{name}</name><argumentList>{arguments}</argumentList></action>")
    });
    format!("<scpd><actionList>{}</actionList></scpd>", actions.concat())
}

fn is_behind_proxy() -> bool {
    let variable = |name: &str| {
        env::var(name)
            .or_else(|_| env::var(name.to_uppercase()))
            .ok()
    };
    let is_set = |name| variable(name).is_some_and(|proxy| !proxy.is_empty());
    (is_set("http_proxy") || is_set("all_proxy")) && variable("no_proxy").as_deref() != Some("*")
}

impl MockRouter {
    pub fn speaking(protocols: &[Protocol], outside_ip: Ipv4Addr) -> Self {
        assert!(
            !is_behind_proxy(),
            "the UPnP library would send to your HTTP proxy; run these tests with no_proxy='*'"
        );
        let (sockets, ip) = Sockets::bind();
        let search = sockets
            .search
            .local_addr()
            .as_ref()
            .map(SocketAddr::port)
            .unwrap();
        let state = Arc::new(Mutex::new(RouterState {
            speaks: protocols.into(),
            is_dead: false,
            outside_ip,
            mappings: BTreeMap::new(),
            refusal: None,
            nonsense: None,
        }));
        let is_stopped = Arc::new(AtomicBool::new(false));
        let (served, stop) = (state.clone(), is_stopped.clone());
        let thread = thread::spawn(move || {
            while !stop.load(Ordering::Relaxed) {
                sockets.serve(&served);
            }
        });
        Self {
            state,
            search_target: SocketAddrV4::new(ip, search),
            is_stopped,
            thread: Some(thread),
        }
    }

    pub fn state(&self) -> MutexGuard<'_, RouterState> {
        self.state.lock().unwrap()
    }

    /// Nothing goes anywhere but to this router.
    pub fn asking(&self) -> Asking {
        Asking {
            gateway: Gateway::At(*self.search_target.ip()),
            search_target: self.search_target,
            patience: Duration::from_secs(20),
            renewal: Duration::from_millis(20),
            closing: Duration::from_secs(20),
            ..Asking::HOME_ROUTER
        }
    }
}

impl Drop for MockRouter {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        // If it has panicked, that has been printed, and the test has had no answer.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
