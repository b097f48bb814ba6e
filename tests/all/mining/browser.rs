//! Drives headless Chromium by the DevTools protocol, over a pipe. The program is `chromium` on the
//! path, or the one that `FRAMEWRIGHT_CHROMIUM` names.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

const FLAGS: [&str; 8] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];
/// A browser that is silent for so long has hung.
const PATIENCE: Duration = Duration::from_secs(300);

/// A browser with one page. Any exception in that page fails the test.
pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    profile: TempDir,
    session: Option<Value>,
    calls: u64,
    /// The notifications so far.
    heard: Vec<Value>,
}

impl Browser {
    pub fn open(page: &Path) -> Browser {
        let mut browser = Browser::start();
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Page", "Runtime", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Page.setLifecycleEventsEnabled", json!({"enabled": true}));
        browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        browser.visit(page, "");
        browser
    }

    /// Loads a page afresh, as a link from elsewhere does.
    pub fn visit(&mut self, page: &Path, fragment: &str) {
        for url in ["about:blank".into(), format!("file://{}{fragment}", page.display())] {
            let loader = self.call("Page.navigate", json!({"url": url}))["loaderId"].take();
            self.hear(0, |own| own["name"] == "load" && own["loaderId"] == loader);
        }
    }

    pub fn reload(&mut self) {
        let since = self.heard.len();
        self.call("Page.reload", json!({}));
        self.hear(since, |own| own["name"] == "load");
    }

    pub fn back(&mut self) {
        self.value("new Promise((done) => { addEventListener('hashchange', () => done()); history.back(); })");
    }

    /// Waits for a notification after the first `since`, and returns its parameters.
    fn hear(&mut self, since: usize, is_it: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(found) = self.heard[since..].iter().find(|own| is_it(&own["params"])) {
                return found["params"].clone();
            }
            self.receive();
        }
    }

    /// Runs a script in every later page, before the page's own.
    pub fn prepare(&mut self, script: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": script}));
    }

    /// Presses the button that downloads the file `name`, and returns what the browser saves.
    pub fn download(&mut self, name: &str) -> Vec<u8> {
        let (folder, since) = (self.profile.path().join("downloads"), self.heard.len());
        let behaviour =
            json!({"behavior": "allowAndName", "downloadPath": folder, "eventsEnabled": true});
        self.call("Browser.setDownloadBehavior", behaviour);
        self.click("button", &format!("Download {name}"));
        let file = self.hear(since, |own| own["suggestedFilename"] == name)["guid"].take();
        self.hear(since, |own| own["guid"] == file && own["state"] == "completed");
        fs::read(folder.join(file.as_str().unwrap())).unwrap()
    }

    fn start() -> Browser {
        let profile = tempfile::tempdir().unwrap();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        // Chromium reads descriptor 3 and writes 4, which `Command` cannot set.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >&2"#, "sh"])
            .arg(env::var_os("FRAMEWRIGHT_CHROMIUM").unwrap_or("chromium".into()))
            .args(FLAGS)
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(fs::File::create(profile.path().join("log")).unwrap())
            .spawn()
            .unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            let mut frames = output.split(0).map_while(Result::ok);
            frames.try_for_each(|frame| sender.send(serde_json::from_slice(&frame).unwrap()))
        });
        Browser { process, messages, profile, session: None, calls: 0, heard: Vec::new() }
    }

    /// The next message, if it is an answer.
    fn receive(&mut self) -> Option<Value> {
        let message = self.messages.recv_timeout(PATIENCE).unwrap_or_else(|_| {
            let log = fs::read_to_string(self.profile.path().join("log")).unwrap_or_default();
            panic!("Chromium does not answer; install it, or set FRAMEWRIGHT_CHROMIUM\n{log}")
        });
        assert_ne!(message["method"], "Runtime.exceptionThrown", "{message}");
        if message["id"].is_null() {
            self.heard.push(message);
            return None;
        }
        Some(message)
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        // If the browser has gone, `receive` says why.
        let _ = self.process.stdin.as_ref().unwrap().write_all(format!("{request}\0").as_bytes());
        loop {
            if let Some(mut answer) = self.receive() {
                assert!(answer["error"].is_null(), "{method}: {answer}");
                return answer["result"].take();
            }
        }
    }

    /// The value of a JavaScript expression, or of the promise that it is.
    pub fn value(&mut self, script: &str) -> Value {
        let params = json!({"expression": script, "awaitPromise": true, "returnByValue": true, "userGesture": true});
        let mut answer = self.call("Runtime.evaluate", params);
        assert!(answer["exceptionDetails"].is_null(), "{script}: {answer}");
        answer["result"]["value"].take()
    }

    /// A JavaScript expression of `e`, for each element that the selector finds.
    pub fn each(&mut self, selector: &str, expression: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({})]", json!(selector));
        serde_json::from_value(self.value(&format!("{all}.map((e) => {expression})"))).unwrap()
    }

    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        self.each(selector, "e.textContent")
    }

    /// Focuses and clicks the first control that has `text`, and waits for the page to handle that.
    pub fn click(&mut self, selector: &str, text: &str) {
        let (selector, text) = (json!(selector), json!(text));
        self.value(&format!(
            "new Promise((done) => {{
                const e = [...document.querySelectorAll({selector})].find((e) => e.textContent.includes({text}));
                const [isSummary, isLink] = [e.matches('summary'), e.matches('a')];
                if (isSummary) e.parentNode.addEventListener('toggle', () => done());
                else if (isLink) addEventListener('hashchange', () => done());
                e.focus();
                const isFollowed = e.dispatchEvent(new MouseEvent('click', {{bubbles: true, cancelable: true}}));
                if (!isSummary && !(isLink && isFollowed)) done();
            }})"
        ));
    }

    /// Presses Enter, Escape, Tab or Shift+Tab.
    pub fn press(&mut self, keys: &str) {
        let (modifiers, key) = keys.strip_prefix("Shift+").map_or((0, keys), |key| (8, key));
        let (code, text) = match key {
            "Enter" => (13, "\r"),
            "Escape" => (27, ""),
            _ => (9, ""),
        };
        for kind in ["keyDown", "keyUp"] {
            let event = json!({"type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text, "modifiers": modifiers});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Types over what a field holds.
    pub fn fill(&mut self, selector: &str, text: &str) {
        let field = format!("document.querySelector({})", json!(selector));
        self.value(&format!("{field}.focus(); {field}.select()"));
        self.call("Input.insertText", json!({"text": text}));
    }

    pub fn resize(&mut self, width: u32) {
        let metrics =
            json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// The address of everything that the page has asked for, itself included.
    pub fn requests(&self) -> Vec<&str> {
        let sent = self.heard.iter().filter(|heard| heard["method"] == "Network.requestWillBeSent");
        sent.filter_map(|heard| heard["params"]["request"]["url"].as_str()).collect()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // A closed pipe makes it quit in good order, and the profile is deleted after that.
        drop(self.process.stdin.take());
        while self.messages.recv_timeout(PATIENCE).is_ok() {}
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
