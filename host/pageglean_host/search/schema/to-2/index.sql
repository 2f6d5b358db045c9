-- Until the segments are merged, they hold the words of pages that changed or were forgotten.
INSERT INTO search (search) VALUES ('optimize');
INSERT INTO search (search, rank) VALUES ('secure-delete', 1);
