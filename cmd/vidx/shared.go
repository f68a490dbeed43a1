package main

type sharedCmd struct{}
