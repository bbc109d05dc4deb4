terraform import unnest_app_configuration_replica.america \
  /subscriptions/00000000-0000-0000-0000-000000000001/resourceGroups/example/providers/Microsoft.AppConfiguration/configurationStores/shop-settings/replicas/eus
