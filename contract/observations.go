package contract

// FieldValue is a string, a float64 or a bool. In a snapshot it is nil for a field that is not set.
type FieldValue = any

// Row is one stored record. It has a string under "_id".
type Row map[string]any

// ID is the row's "_id".
func (r Row) ID() string {
	id, _ := r["_id"].(string)
	return id
}

// Page names the page that shows.
type Page struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

// Message is a notification that an app has shown to the user.
type Message struct {
	Text string `json:"text"`
	// Level is "info", "success", "warning" or "error".
	Level string `json:"level"`
}

// Account asks for a new user. DisplayName and Role may be empty.
type Account struct {
	Email       string `json:"email"`
	Password    string `json:"password"`
	DisplayName string `json:"displayName,omitempty"`
	Role        string `json:"role,omitempty"`
}

// User is whoever is logged in.
type User struct {
	ID          string   `json:"id"`
	Email       string   `json:"email"`
	DisplayName string   `json:"displayName"`
	Roles       []string `json:"roles"`
}

// Theme is the look that an app has asked for, with the defaults filled in.
type Theme struct {
	Base        string            `json:"base"`
	Mode        string            `json:"mode"`
	HeaderStyle string            `json:"headerStyle"`
	Overrides   map[string]string `json:"overrides"`
	Logo        *string           `json:"logo"`
	Favicon     *string           `json:"favicon"`
}
