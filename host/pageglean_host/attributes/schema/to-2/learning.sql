-- Format 1 named some pairs in the words of other pages' tables, which must not outlive those
-- pages. Only a page whose kind was made from such tables, as "a, b", has these names.
UPDATE pairs SET concept = '' WHERE page_id IN (SELECT id FROM pages WHERE kind LIKE '%, %');
UPDATE kept_pairs SET concept = '' WHERE origin = 'page';
