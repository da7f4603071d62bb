SELECT zone FROM seeds.rates
