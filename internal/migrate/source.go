package migrate

// source is a resource type of another provider that nests its children.
type source struct {
	// provider is its local name, and signIn says how ours is given the same credentials.
	provider, signIn string
	parentType       string
	// link is the argument by which our children name their parent.
	link string
	// nested is the argument that holds the children, and harm is what its provider would do to ours.
	nested, harm string
	// whyTaken is set if the other provider cannot be left in charge even so.
	whyTaken string
	// split removes the children from a parent's attributes, and gives the rest our names.
	split func(id string, parent attributes) ([]child, error)
	// successor says where an attribute that our parent lacks is now found, or "" if nowhere.
	successor func(attribute string) string
}

// child is one resource of ours that was nested.
type child struct {
	resourceType, name, importID string
	settings                     []setting
}

const azureSignIn = "it takes the same sign-in arguments and ARM_* variables, but no features block"

var sources = map[string]source{
	"astra_database":            databaseSource,
	"azurerm_app_configuration": storeSource,
	"azurerm_cosmosdb_account":  accountSource,
}
