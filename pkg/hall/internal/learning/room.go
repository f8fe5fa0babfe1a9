// Package learning teaches the estimator from the events that the dispatcher folds.
package learning
