SELECT id, price, kg(1000) AS one FROM priced WHERE price > 10
