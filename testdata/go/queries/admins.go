package queries

import (
	"context"

	"github.com/hibiken/asynq"

	"fixtures/queries/store"
)

const roleAdmin = "admin"

func WarnAdmins(context.Context, *asynq.Task) error {
	var users []struct{ Name, Email string }
	store.DB.Where("role = ?", roleAdmin).Find(&users)  // want "note: .*unchunked-query"
	store.DB.Where("is_admin = ?", true).Find(&users)   // want "note: .*unchunked-query"
	store.DB.Where("is_admin = ?", false).Find(&users)  // want "^Find .*unchunked-query"
	store.DB.Where("role = ?", "customer").Find(&users) // want "^Find .*unchunked-query"
	store.DB.Not("role = ?", roleAdmin).Find(&users)    // want "^Find .*unchunked-query"
	return nil
}
