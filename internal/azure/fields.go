package azure

// Field ties one setting of S to its place in a request R, so that an update can be built from
// what differs and confirmed by the same comparison.
type Field[S, R any] struct {
	Same func(have, want S) bool
	Put  func(request *R, want S)
}

// Fields are settings that can change in one request.
type Fields[S, R any] []Field[S, R]

// Differing returns the fields in which have is not yet as wanted.
func (fields Fields[S, R]) Differing(have, want S) Fields[S, R] {
	var differing Fields[S, R]
	for _, field := range fields {
		if !field.Same(have, want) {
			differing = append(differing, field)
		}
	}
	return differing
}

// Request holds the wanted value of each field, and nothing else.
func (fields Fields[S, R]) Request(want S) R {
	var request R
	for _, field := range fields {
		field.Put(&request, want)
	}
	return request
}
