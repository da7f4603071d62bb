SELECT s.id, postage(s.grams, r.rate) AS price FROM sent AS s JOIN seeds.rates AS r ON r.zone = s.zone
