package store

import (
	"context"
	"database/sql"

	"gorm.io/gorm"
)

type Region struct{ Name string }

var DB *gorm.DB

func Regions(ctx context.Context) (regions []Region) {
	DB.WithContext(ctx).Find(&regions)
	return regions
}

func Matching(query *gorm.DB) (regions []Region) {
	query.Find(&regions)
	return regions
}

var SQL *sql.DB

func Open(ctx context.Context, db *sql.DB) (regions []Region) {
	rows, _ := db.QueryContext(ctx, "SELECT name, size FROM areas WHERE open")
	for rows.Next() {
		var region Region
		rows.Scan(&region.Name, new(int))
		regions = append(regions, region)
	}
	return regions
}

func OfKind(ctx context.Context, kind string) (regions []Region) {
	rows, _ := SQL.QueryContext(ctx, "SELECT name, size FROM areas WHERE kind = $1", kind)
	for rows.Next() {
		var region Region
		rows.Scan(&region.Name, new(int))
		regions = append(regions, region)
	}
	return regions
}
