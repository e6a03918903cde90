//! `life serve`: its flags, its routes, and the start of a page's conversation.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Folder, Running, assert_holds, expect, status};

/// The key and its answer are the example in RFC 6455.
const UPGRADE: &str = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                       Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";
const ACCEPTED: &str = "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=";

struct Server {
    port: u16,
    /// The path of the page, which is the token between slashes.
    home: String,
    _process: Running,
    _folder: Folder,
}

impl Server {
    fn start(arguments: &str) -> Self {
        let folder = Folder::new();
        let mut process =
            Running(folder.command(&format!("serve --port 0 --no-open {arguments}")).spawn().unwrap());
        let mut url = String::new();
        BufReader::new(process.0.stdout.as_mut().unwrap()).read_line(&mut url).unwrap();
        let (port, token) =
            url.trim_end().strip_prefix("http://127.0.0.1:").unwrap().split_once('/').unwrap();
        Self { port: port.parse().unwrap(), home: format!("/{token}"), _process: process, _folder: folder }
    }

    fn request(&self, host: &str, path: &str, headers: &str) -> Response {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        // This only turns a hang into a failure.
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}:{}\r\n{headers}\r\n", self.port).unwrap();
        let mut stream = BufReader::new(stream);
        let head: Vec<_> =
            stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        Response { status: head[0][9..12].parse().unwrap(), head, stream }
    }

    fn get(&self, name: &str, headers: &str) -> Response {
        self.request("127.0.0.1", &format!("{}{name}", self.home), headers)
    }
}

struct Response {
    status: u16,
    head: Vec<String>,
    stream: BufReader<TcpStream>,
}

impl Response {
    fn header(&self, name: &str) -> &str {
        let mut headers = self.head.iter().filter_map(|line| line.split_once(": "));
        headers.find(|(key, _)| key.eq_ignore_ascii_case(name)).expect(name).1
    }

    /// Sends a short binary message, under a mask of zeros.
    fn send(&mut self, message: Value) {
        let line = format!("{message}\n");
        let frame = [&[0x82, 0x80 | line.len() as u8, 0, 0, 0, 0], line.as_bytes()].concat();
        self.stream.get_mut().write_all(&frame).unwrap();
    }

    /// The line of JSON that starts the next message of this type.
    fn receive(&mut self, kind: &str) -> Value {
        loop {
            let length = match self.number(2) & 0x7f {
                126 => self.number(2),
                127 => self.number(8),
                length => length,
            };
            let payload = self.bytes(length);
            let line = payload.split(|&byte| byte == b'\n').next().unwrap();
            let message: Value = serde_json::from_slice(line).unwrap();
            if message["type"] == kind {
                return message;
            }
        }
    }

    fn number(&mut self, bytes: usize) -> usize {
        self.bytes(bytes).into_iter().fold(0, |number, byte| number << 8 | usize::from(byte))
    }

    fn bytes(&mut self, count: usize) -> Vec<u8> {
        let mut bytes = vec![0; count];
        self.stream.read_exact(&mut bytes).unwrap();
        bytes
    }
}

#[test]
fn the_page_and_its_files_are_served() {
    let server = Server::start("");
    let scripts =
        ["main", "connection", "dom", "picture", "pointer", "keys", "status", "dialogs", "files", "theme"];
    let others = [
        ("", "text/html"),
        ("index.html", "text/html"),
        ("style.css", "text/css"),
        ("icon.svg", "image/svg+xml"),
    ];
    let scripts = scripts.map(|stem| (format!("{stem}.js"), "text/javascript"));
    for (name, kind) in others.map(|(name, kind)| (name.to_owned(), kind)).into_iter().chain(scripts) {
        let response = server.get(&name, "");
        assert_eq!(response.status, 200, "{name}");
        assert!(response.header("content-type").starts_with(kind), "{name}");
    }
    assert_eq!(server.get("nonsense", "").status, 404);
    assert_eq!(server.request("localhost", &server.home, "").status, 200);

    let redirect = server.request("127.0.0.1", server.home.trim_end_matches('/'), "");
    assert_eq!((redirect.status, redirect.header("location")), (307, &*server.home));
}

#[test]
fn strangers_are_refused() {
    let server = Server::start("");
    let wrong_token = format!("/{:032}/", 0);
    for path in ["/", "/main.js", &wrong_token] {
        assert_eq!(server.request("127.0.0.1", path, "").status, 403, "{path}");
    }
    assert_eq!(server.request("127.0.0.1", &format!("{wrong_token}socket"), UPGRADE).status, 403);
    assert_eq!(server.request("elsewhere.invalid", &server.home, "").status, 403);
    assert_eq!(server.get("socket", &format!("{UPGRADE}Origin: http://elsewhere.invalid\r\n")).status, 403);
}

#[test]
fn the_socket_greets_a_page_and_shows_it_the_pattern() {
    let soup = "soup:9x9 --seed 7 --density 0.3";
    let server = Server::start(&format!("{soup} --rule HighLife --max-memory 1G"));
    let mut socket = server.get("socket", &format!("{UPGRADE}Origin: http://127.0.0.1:{}\r\n", server.port));
    assert_eq!((socket.status, socket.header("sec-websocket-accept")), (101, ACCEPTED));

    let hello = socket.receive("hello");
    assert!(hello["patterns"].as_array().unwrap().iter().any(|entry| entry["name"] == "glider"));

    socket.send(json!({"command": {"resize": [640, 480]}}));
    socket.send(json!("ready"));
    let population = &expect(&format!("info {soup}"), json!({}))["population"];
    let status = json!({"generation": "0", "population": population, "rule": "B36/S23"});
    assert_holds(&socket.receive("frame")["status"], status);
}

#[test]
fn a_port_that_is_taken_is_a_failure() {
    let taken = TcpListener::bind(("127.0.0.1", 0)).unwrap();
    assert_eq!(
        status(&format!("serve -r Life --no-open --port {}", taken.local_addr().unwrap().port())),
        Some(1)
    );
}
