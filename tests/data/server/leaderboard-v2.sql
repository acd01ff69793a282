-- A leaderboard in version 2 of the schema. Never edit it: every later version must open it.
PRAGMA application_id = 1397441878;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE attachments (
            result INTEGER NOT NULL REFERENCES results,
            kind TEXT NOT NULL,
            content TEXT NOT NULL,
            PRIMARY KEY (result, kind)
        );
INSERT INTO "attachments" VALUES(1,'testFiles','[{"name": "a.md", "content": "# Prompt"}]');
INSERT INTO "attachments" VALUES(1,'reportMarkdown','"# Report"');
INSERT INTO "attachments" VALUES(1,'rawJson','{"version": "1.0"}');
CREATE TABLE entries (
            id INTEGER PRIMARY KEY,
            name TEXT NOT NULL,
            submitter TEXT NOT NULL COLLATE NOCASE,
            best_result INTEGER,
            best_score REAL NOT NULL DEFAULT -1,
            last_tested TEXT NOT NULL DEFAULT '',
            result_count INTEGER NOT NULL DEFAULT 0,
            run_count INTEGER NOT NULL DEFAULT 0,
            tokens_sum REAL NOT NULL DEFAULT 0,
            tokens_count INTEGER NOT NULL DEFAULT 0,
            cost_sum REAL NOT NULL DEFAULT 0,
            cost_count INTEGER NOT NULL DEFAULT 0,
            audited_at TEXT NOT NULL DEFAULT '',
            audit_grade TEXT,
            audit_score REAL, search_text TEXT NOT NULL DEFAULT '',
            UNIQUE (name, submitter)
        );
INSERT INTO "entries" VALUES(1,'tides','ana',1,84.0,'2026-03-01T10:00:00Z',2,6,2400.0,2,0.004,2,'2026-03-01T10:00:00Z','A',98.0,'tides ana haiku api');
INSERT INTO "entries" VALUES(2,'tides','ben',3,35.0,'2026-03-01T10:00:00Z',1,3,1200.0,1,0.002,1,'',NULL,NULL,'tides ben haiku');
CREATE TABLE keys (
            id TEXT PRIMARY KEY,
            digest TEXT NOT NULL UNIQUE,
            submitter TEXT NOT NULL COLLATE NOCASE,
            created_at TEXT NOT NULL,
            revoked_at TEXT
        );
INSERT INTO "keys" VALUES('11a51b7c','dee087f961f61b1b31661884ecadb770a268dac1fb66ea4d56b2cf6822ce7cad','ana','2026-12-25T15:00:10Z',NULL);
INSERT INTO "keys" VALUES('ea1c1afa','850c0bd49f3f181768bc9db14260e1d1c809c2029961bb7be7a0da304dbc1eb5','ben','2026-12-25T15:00:10Z','2026-12-25T15:00:10Z');
CREATE TABLE results (
            id INTEGER PRIMARY KEY,
            public_id TEXT NOT NULL UNIQUE,
            entry INTEGER NOT NULL REFERENCES entries,
            hash TEXT NOT NULL,
            tested_at TEXT NOT NULL,
            summary TEXT NOT NULL,
            UNIQUE (entry, hash)
        );
INSERT INTO "results" VALUES(1,'abe890e5-c1fe-42d6-823e-896dd316812d',1,'nd6423c09473c','2026-03-01T10:00:00Z','{"skillId": "id-tides", "skillName": "tides", "hash": "nd6423c09473c", "model": "haiku", "accuracy": 90.0, "securityScore": 80.0, "triggerScore": 60.0, "tokensTotal": 1200.0, "durationMs": 900.0, "costUsd": 0.002, "runs": 3, "timestamp": "2026-03-01T10:00:00Z", "source": "harbour/tides", "repoUrl": null, "auditGrade": "A", "auditScore": 98.0, "caseCount": 12, "interval": {"low": 70.0, "high": 97.0}, "agent": "api", "compositeScore": 84.0}');
INSERT INTO "results" VALUES(2,'26f8d9ef-8095-41c1-bf83-b8a0a79e38c9',1,'ne24d3f340b53','2026-03-01T10:00:00Z','{"skillId": "id-tides", "skillName": "tides", "hash": "ne24d3f340b53", "model": "haiku", "accuracy": 70.0, "securityScore": null, "triggerScore": null, "tokensTotal": 1200.0, "durationMs": 900.0, "costUsd": 0.002, "runs": 3, "timestamp": "2026-03-01T10:00:00Z", "source": "harbour/tides", "repoUrl": null, "auditGrade": null, "auditScore": null, "caseCount": null, "interval": null, "agent": null, "compositeScore": 49.0}');
INSERT INTO "results" VALUES(3,'8f19880b-3c9f-460d-bf5f-0986c8c67570',2,'n2cbc3de96099','2026-03-01T10:00:00Z','{"skillId": "id-tides", "skillName": "tides", "hash": "n2cbc3de96099", "model": "haiku", "accuracy": 50.0, "securityScore": null, "triggerScore": null, "tokensTotal": 1200.0, "durationMs": 900.0, "costUsd": 0.002, "runs": 3, "timestamp": "2026-03-01T10:00:00Z", "source": "harbour/tides", "repoUrl": null, "auditGrade": null, "auditScore": null, "caseCount": null, "interval": null, "agent": null, "compositeScore": 35.0}');
CREATE INDEX history ON results (entry, tested_at);
CREATE INDEX ranking ON entries (best_score DESC, best_result, search_text);
COMMIT;
