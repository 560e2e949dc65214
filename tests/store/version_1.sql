-- A store of format 1. Never edit it: every later release must read all of it.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE backlinks (key TEXT PRIMARY KEY, seen_at REAL, entry TEXT);
INSERT INTO "backlinks" VALUES('https://blog.dev/a https://widgets.dev/ 1',1735862400.0,'{"latest":{"state":"missing-observed","reason":"gone","detail":"","checked_at":"2025-01-03T00:00:00Z","final_url":null,"transport":null,"status":410,"body_found":null,"body":null,"marker_found":null,"link_found":null,"link":null,"near_misses":[]},"last_verified":{"state":"verified","reason":"in-body","detail":"","checked_at":"2025-01-01T00:00:00Z","final_url":"https://blog.dev/a","transport":"answered","status":200,"body_found":true,"body":"article","marker_found":true,"link_found":true,"link":{"url":"https://widgets.dev/","text":"Widgets","rel":["nofollow"],"place":"body","differs":["www"],"wrapper":false},"near_misses":[]},"missing_since":"2025-01-03T00:00:00Z"}');
CREATE TABLE hosts (key TEXT PRIMARY KEY, seen_at REAL, entry TEXT);
INSERT INTO "hosts" VALUES('widgets.dev',1735862400.0,'{"host":"widgets.dev","rate":2.5,"complained":true,"closed_until":1735948800.0}');
CREATE TABLE links (key TEXT PRIMARY KEY, seen_at REAL, ok INTEGER, changed_in INTEGER, entry TEXT);
INSERT INTO "links" VALUES('https://widgets.dev/died',1735862400.0,0,3,'{"link":{"url":"https://widgets.dev/died","reason":"not-found","status":404,"checked_at":"2025-01-03T00:00:00Z"},"settings":"f1","spells":[{"reason":"found","status":200,"detail":"","first_seen":"2025-01-01T00:00:00Z","last_seen":"2025-01-01T00:00:00Z","attempts":1},{"reason":"timeout","status":null,"detail":"","first_seen":"2025-01-02T00:00:00Z","last_seen":"2025-01-02T00:00:00Z","attempts":1},{"reason":"not-found","status":404,"detail":"","first_seen":"2025-01-03T00:00:00Z","last_seen":"2025-01-03T00:00:00Z","attempts":1}]}');
INSERT INTO "links" VALUES('https://widgets.dev/old#a',1735862400.0,1,NULL,'{"link":{"url":"https://widgets.dev/old#a","reason":"found","detail":"café","status":200,"final_url":"https://widgets.dev/new","moved_to":"https://widgets.dev/new#a","checked_at":"2025-01-03T00:00:00Z","page_read":true,"requests":[{"method":"HEAD","url":"https://widgets.dev/old","failure":"reset","seconds":0.5,"note":"dropped"},{"method":"GET","url":"https://widgets.dev/old","status":301}]},"settings":"f1","spells":[{"reason":"found","status":200,"detail":"café","first_seen":"2025-01-03T00:00:00Z","last_seen":"2025-01-03T00:00:00Z","attempts":1}]}');
CREATE TABLE robots (key TEXT PRIMARY KEY, seen_at REAL, entry TEXT);
INSERT INTO "robots" VALUES('https://widgets.dev',1735862400.0,'{"origin":"https://widgets.dev","text":"User-agent: *","fetched_at":1735862400.0}');
CREATE TABLE runs (id INTEGER PRIMARY KEY, subject TEXT, started_at REAL);
INSERT INTO "runs" VALUES(1,'links',1735689600.0);
INSERT INTO "runs" VALUES(2,'links',1735776000.0);
INSERT INTO "runs" VALUES(3,'links',1735862400.0);
INSERT INTO "runs" VALUES(4,'backlinks',1735862400.0);
CREATE INDEX links_by_time ON links (seen_at);
COMMIT;
