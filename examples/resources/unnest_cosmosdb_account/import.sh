terraform import unnest_cosmosdb_account.orders \
  /subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups/example/providers/Microsoft.DocumentDB/databaseAccounts/shop-orders
